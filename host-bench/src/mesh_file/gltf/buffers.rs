//! A glTF's buffers: the GLB's own, data URLs, and files beside it. Each is loaded when it is first needed.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use data_url::DataUrl;
use gltf::json::buffer::View;
use gltf::json::{Buffer, Index};

use super::{DAMAGED, File, item};
use crate::input::names::quoted;
use crate::mesh_file::{self, MAX_BYTES};

pub(super) struct Buffers<'a> {
    file: &'a File,
    /// A GLB's binary chunk, which is the first buffer.
    chunk: Option<&'a [u8]>,
    folder: Option<&'a Path>,
    loaded: HashMap<usize, Cow<'a, [u8]>>,
    /// The files that were read, and their bytes in all.
    pub paths: Vec<PathBuf>,
    bytes: u64,
}

impl<'a> Buffers<'a> {
    pub fn new(file: &'a File, chunk: Option<&'a [u8]>, folder: Option<&'a Path>) -> Self {
        Self { file, chunk, folder, loaded: HashMap::new(), paths: Vec::new(), bytes: 0 }
    }

    /// A view's bytes, and its stride if it has one.
    pub fn view(&mut self, index: Index<View>) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.file.buffer_views, index, "buffer view")?;
        if !self.loaded.contains_key(&view.buffer.value()) {
            let bytes = self.load(view.buffer).with_context(|| format!("buffer {}", view.buffer))?;
            self.loaded.insert(view.buffer.value(), bytes);
        }
        let (start, length) = (view.byte_offset.unwrap_or_default().0 as usize, view.byte_length.0 as usize);
        let bytes = self.loaded[&view.buffer.value()].get(start..).and_then(|rest| rest.get(..length));
        let bytes = bytes.with_context(|| format!("buffer view {index} reaches past its buffer; {DAMAGED}"))?;
        // Older exporters write 0 for "packed".
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }

    fn load(&mut self, index: Index<Buffer>) -> Result<Cow<'a, [u8]>> {
        let buffer = item(&self.file.buffers, index, "buffer")?;
        let bytes: Cow<[u8]> = match buffer.uri.as_deref().map(|uri| (uri, DataUrl::process(uri))) {
            None => {
                self.chunk.filter(|_| index.value() == 0).with_context(|| format!("it has no data; {DAMAGED}"))?.into()
            }
            Some((_, Ok(url))) => url.decode_to_vec().map_err(|_| anyhow!("its base64 is broken; {DAMAGED}"))?.0.into(),
            Some((uri, Err(_))) => self.read_file(uri).with_context(|| quoted(uri))?.into(),
        };
        let length = buffer.byte_length.0;
        ensure!(bytes.len() as u64 >= length, "it is cut short: it has {} of {length} bytes", bytes.len());
        Ok(bytes)
    }

    fn read_file(&mut self, uri: &str) -> Result<Vec<u8>> {
        ensure!(!uri.contains("://"), "only a file's path is read; put the file beside the mesh, or export a GLB");
        let folder = self.folder.context("it is in another file; export the mesh as one GLB")?;
        let path = folder.join(percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"));
        ensure!(path.is_file(), "there is no such file; put it beside the mesh");
        self.bytes += path.metadata()?.len();
        ensure!(
            self.bytes <= MAX_BYTES,
            "the buffers are past the limit of {} MiB; simplify the mesh",
            MAX_BYTES >> 20
        );
        let bytes = mesh_file::load(&path)?;
        mesh_file::check_is_no_pointer(&bytes)?;
        self.paths.push(path);
        Ok(bytes)
    }
}
