//! The XML inside a Worldographer file.

use std::io::{self, Read};

use flate2::read::GzDecoder;

use crate::{
    files::{FileError, Source},
    rules::limits::UNPACKED_BYTES,
};

pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

pub(super) fn xml(name: &str, packed: &[u8]) -> Result<Source, FileError> {
    let damaged = |cause| FileError::new(name, format!("the file is damaged or cut short: {cause}"));
    // Measured before it is kept, so that a file that unpacks too large takes no memory.
    let size = io::copy(&mut GzDecoder::new(packed).take(UNPACKED_BYTES + 1), &mut io::sink()).map_err(damaged)?;
    if size > UNPACKED_BYTES {
        return Err(FileError::new(
            name,
            format!("the file unpacks to more than the limit of {} MiB", UNPACKED_BYTES >> 20),
        ));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    GzDecoder::new(packed).read_to_end(&mut bytes).map_err(damaged)?;
    let source = Source::decode(name, &bytes).ok().filter(|source| source.text.trim_start().starts_with('<'));
    source.ok_or_else(|| FileError::new(name, "this is a packed file, but what it holds is not a Worldographer map"))
}
