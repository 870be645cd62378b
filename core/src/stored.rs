//! What the stored formats share: the model, the distance grid and the energy certificates.

use bytemuck::Pod;
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

#[cfg(target_endian = "big")]
compile_error!("stored formats are read in place, and are little-endian");

/// The CRC-32 of zlib. A table would take 1 KiB of flash, for a check that runs once.
pub(crate) const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// Whether the bytes agree with `magic` as far as they go, so that a short file counts as truncated and not foreign.
pub(crate) fn starts_like(bytes: &[u8], magic: &[u8]) -> bool {
    bytes.iter().zip(magic).all(|(byte, expected)| byte == expected)
}

/// Splits `count` records off the front.
pub(crate) fn take<'a, T: Pod>(bytes: &mut &'a [u8], count: usize) -> Option<&'a [T]> {
    bytemuck::try_cast_slice(take_bytes(bytes, count, size_of::<T>())?).ok()
}

/// One copy in flash for all types.
#[inline(never)]
fn take_bytes<'a>(bytes: &mut &'a [u8], count: usize, each: usize) -> Option<&'a [u8]> {
    bytes.split_off(..count.checked_mul(each)?)
}

pub(crate) fn take_one<'a, T: Pod>(bytes: &mut &'a [u8]) -> Option<&'a T> {
    take(bytes, 1)?.first()
}

/// Declares a format's header and sections, so that one list gives the order to both its reader and its writer.
///
/// A section is `name: [Record; count]`, under the version that added it. It is empty when an earlier version is read.
/// A count may use the header, the sections above it, and `?`.
macro_rules! sections {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $header:ident: $header_record:ty,
            $(version $since:literal { $($section:ident: [$record:ty; $count:expr],)+ })+
        }
    ) => {
        $(#[$attribute])*
        #[allow(missing_docs, reason = "the records are documented")]
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            pub $header: &'a $header_record,
            $($(pub $section: &'a [$record],)+)+
        }

        impl<'a> $name<'a> {
            /// `None` unless the counts add up to exactly these bytes.
            pub(crate) fn split(mut bytes: &'a [u8], version: u32) -> Option<Self> {
                let $header: &$header_record = $crate::stored::take_one(&mut bytes)?;
                $($(
                    let count: u32 = if version >= $since { $count } else { 0 };
                    let $section: &[$record] = $crate::stored::take(&mut bytes, count as usize)?;
                )+)+
                bytes.is_empty().then_some(Self { $header, $($($section,)+)+ })
            }

            /// The bytes of the header, then of each section.
            fn in_order(&self) -> impl Iterator<Item = &'a [u8]> {
                [
                    bytemuck::bytes_of(self.$header),
                    $($(bytemuck::try_cast_slice(self.$section).unwrap_or_default(),)+)+
                ]
                .into_iter()
            }
        }
    };
}

pub(crate) use sections;

/// The checksum of these runs of bytes, as if they were joined.
pub(crate) fn checksum_of_all<'a>(runs: impl Iterator<Item = &'a [u8]>) -> u32 {
    let mut digest = CHECKSUM.digest();
    runs.for_each(|run| digest.update(run));
    digest.finalize()
}
