//! Reads the files of a zip file one at a time, within a limit on what they unpack to.

use std::{
    io::{Read, Seek},
    sync::{Mutex, PoisonError},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, IBM866};
use ridgeline_formats::{Error, Result, io::source::MAX_FILE_BYTES};
use zip::{ZipArchive, result::ZipError};

pub(super) trait Reader: Read + Seek + Send {}

impl<T: Read + Seek + Send> Reader for T {}

pub(super) struct Archive {
    zip: Mutex<ZipArchive<Box<dyn Reader>>>,
    files: Vec<(usize, String)>,
}

impl Archive {
    /// Takes the size of its files from `budget`.
    pub(super) fn open(name: &str, reader: Box<dyn Reader>, budget: &mut u64) -> Result<Self> {
        let zip = ZipArchive::new(reader).map_err(|error| explain(name, error))?;
        let (encoding, mut files) = (encoding_of(zip.file_names_raw()), Vec::new());
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(|error| explain(name, error))?;
            let too_large = || Error::new(name, "this zip file unpacks to far more than one of its size can need");
            *budget = budget.checked_sub(entry.size()).ok_or_else(too_large)?;
            let stated = match encoding.filter(|_| str::from_utf8(entry.name_raw()).is_err()) {
                Some(encoding) => encoding.decode_without_bom_handling(entry.name_raw()).0,
                None => entry.name().map_err(|error| explain(name, error))?,
            };
            if !stated.ends_with(['/', '\\']) && !entry.is_symlink() {
                files.push((index, stated.into_owned()));
            }
        }
        Ok(Self { zip: Mutex::new(zip), files })
    }

    /// Each one's index, and its name as the archive states it.
    pub(super) fn files(&self) -> &[(usize, String)] {
        &self.files
    }

    pub(super) fn read(&self, index: usize, name: &str) -> Result<Vec<u8>> {
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let file = zip.by_index(index).map_err(|error| explain(name, error))?;
        let (size, mut bytes) = (file.size(), Vec::new());
        if size > MAX_FILE_BYTES {
            return Err(Error::new(name, format!("the file is larger than {} MB", MAX_FILE_BYTES >> 20)));
        }
        // One byte more reaches the end, where the checksum is compared, or shows that the stated size is false.
        file.take(size + 1).read_to_end(&mut bytes).map_err(|error| explain(name, error.into()))?;
        if bytes.len() as u64 != size {
            return Err(Error::new(name, "the zip file is damaged: this is not of the size that it states"));
        }
        Ok(bytes)
    }
}

fn explain(name: &str, error: ZipError) -> Error {
    let cause = match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => "the zip file needs a password".into(),
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            format!("this kind of zip file is not read ({error})")
        }
        _ => return Error::new(name, format!("the zip file is damaged or cut short ({error}); download it again")),
    };
    Error::new(name, format!("{cause}; unpack it yourself, and import the folder"))
}

/// Windows writes names in its own language's code page, and doesn't say which. None for the western one, which the
/// zip format assumes, and in which letters outside ASCII seldom come together.
fn encoding_of<'a>(names: impl Iterator<Item = &'a [u8]>) -> Option<&'static Encoding> {
    let (mut detector, mut has_run) = (EncodingDetector::new(Iso2022JpDetection::Deny), false);
    for name in names.filter(|name| str::from_utf8(name).is_err()) {
        has_run |= name.windows(2).any(|pair| pair.iter().all(|byte| !byte.is_ascii()));
        detector.feed(name, false);
        detector.feed(b"\n", false);
    }
    let guess = detector.guess(None, Utf8Detection::Deny);
    (has_run && (!guess.is_single_byte() || guess == IBM866)).then_some(guess)
}
