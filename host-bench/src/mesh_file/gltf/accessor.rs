//! The numbers of a glTF accessor. The caller has held its count to the limits.

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType, Type};
use gltf::json::buffer::View;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use super::buffers::Buffers;
use super::{DAMAGED, File, item};

pub(super) fn positions(file: &File, index: Index<Accessor>, buffers: &mut Buffers) -> Result<Vec<DVec3>> {
    let accessor = item(&file.accessors, index, "accessor")?;
    let (component, values) = read(accessor, Type::Vec3, buffers).with_context(|| format!("accessor {index}"))?;
    // Quantised positions count from -1 or 0 to 1.
    let full = match component {
        ComponentType::I8 if accessor.normalized => i8::MAX.into(),
        ComponentType::U8 if accessor.normalized => u8::MAX.into(),
        ComponentType::I16 if accessor.normalized => i16::MAX.into(),
        ComponentType::U16 if accessor.normalized => u16::MAX.into(),
        _ => return Ok(values.into_iter().map(DVec3::from_array).collect()),
    };
    Ok(values.into_iter().map(|value| (DVec3::from_array(value) / DVec3::splat(full)).max(DVec3::NEG_ONE)).collect())
}

pub(super) fn indices(file: &File, index: Index<Accessor>, buffers: &mut Buffers) -> Result<Vec<usize>> {
    let accessor = item(&file.accessors, index, "accessor")?;
    let (component, values) = read(accessor, Type::Scalar, buffers).with_context(|| format!("accessor {index}"))?;
    let is_unsigned = matches!(component, ComponentType::U8 | ComponentType::U16 | ComponentType::U32);
    ensure!(is_unsigned, "accessor {index}: indices must be unsigned integers; {DAMAGED}");
    Ok(values.into_iter().map(|[index]| index as usize).collect())
}

fn read<const N: usize>(
    accessor: &Accessor,
    shape: Type,
    buffers: &mut Buffers,
) -> Result<(ComponentType, Vec<[f64; N]>)> {
    ensure!(accessor.type_ == Checked::Valid(shape), "its type does not suit its use; {DAMAGED}");
    let Checked::Valid(GenericComponentType(component)) = accessor.component_type else {
        bail!("its componentType is unknown; {DAMAGED}")
    };
    let count = accessor.count.0 as usize;
    let mut values = match (accessor.buffer_view, &accessor.sparse) {
        (Some(view), _) => elements(buffers, view, accessor.byte_offset.unwrap_or_default().0, component, count)?,
        (None, Some(_)) => vec![[0.0; N]; count],
        (None, None) => bail!("it has no data; if the mesh is compressed, as by Draco, export it without that"),
    };
    if let Some(sparse) = &accessor.sparse {
        let Checked::Valid(IndexComponentType(index_type)) = sparse.indices.component_type else {
            bail!("the componentType of its sparse indices is unknown; {DAMAGED}")
        };
        ensure!(sparse.count.0 <= accessor.count.0, "it has more sparse values than values; {DAMAGED}");
        let (at, new, count) = (&sparse.indices, &sparse.values, sparse.count.0 as usize);
        let indices = elements(buffers, at.buffer_view, at.byte_offset.0, index_type, count)?;
        let replacements = elements(buffers, new.buffer_view, new.byte_offset.0, component, count)?;
        for ([index], replacement) in indices.into_iter().zip(replacements) {
            let fault = || format!("its sparse index {index} is out of range; {DAMAGED}");
            *values.get_mut(index as usize).with_context(fault)? = replacement;
        }
    }
    Ok((component, values))
}

fn elements<const N: usize>(
    buffers: &mut Buffers,
    view: Index<View>,
    offset: u64,
    component: ComponentType,
    count: usize,
) -> Result<Vec<[f64; N]>> {
    let (bytes, stride) = buffers.view(view)?;
    let (width, size) = (component.size(), N * component.size());
    let stride = stride.unwrap_or(size);
    ensure!(stride >= size, "a stride of {stride} bytes is less than one element; {DAMAGED}");
    let records = bytes.get(offset as usize..).unwrap_or_default().chunks(stride).filter(|record| record.len() >= size);
    let element = |record: &[u8]| std::array::from_fn(|i| number(component, &record[i * width..]));
    let elements: Vec<_> = records.take(count).map(element).collect();
    ensure!(elements.len() == count, "buffer view {view} holds {} of its {count} elements; {DAMAGED}", elements.len());
    Ok(elements)
}

fn number(component: ComponentType, bytes: &[u8]) -> f64 {
    match component {
        ComponentType::I8 => (bytes[0] as i8).into(),
        ComponentType::U8 => bytes[0].into(),
        ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        ComponentType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
    }
}
