use std::ffi::{CStr, CString};
use std::fmt;
use std::os::raw::c_int;

use crate::ffi;

/// Why a call could not be carried out. A bad record is never an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What kind of cause it has.
    pub kind: ErrorKind,
    /// The cause, for people.
    pub message: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An unknown name, or columns that do not fit the job or each other.
    Usage,
    /// A back end or device is unavailable, or failed.
    Backend,
    /// Memory ran out.
    Memory,
    /// The call was cancelled.
    Cancelled,
    /// A file that an option names cannot be read.
    Io,
    /// Anything else, such as no thread or no randomness to be had.
    System,
}

/// The result of whatever can fail in this crate.
pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) fn checked(function: impl FnOnce(*mut ffi::Error) -> c_int) -> Result<()> {
    let mut error = ffi::Error { code: 0, message: [0; 512] };
    let kind = match function(&mut error) {
        0 => return Ok(()),
        1 => ErrorKind::Usage,
        2 => ErrorKind::Backend,
        3 => ErrorKind::Memory,
        4 => ErrorKind::Cancelled,
        6 => ErrorKind::Io,
        _ => ErrorKind::System,
    };
    // SAFETY: The library ends the message with a zero byte, inside the array.
    let message = unsafe { CStr::from_ptr(error.message.as_ptr()) };
    Err(Error { kind, message: message.to_string_lossy().into_owned() })
}

pub(crate) fn c_string(text: impl Into<Vec<u8>>) -> Result<CString> {
    CString::new(text)
        .map_err(|_| Error { kind: ErrorKind::Usage, message: "a name or value holds a zero byte".into() })
}
