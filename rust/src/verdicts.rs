use std::ffi::CStr;
use std::os::raw::{c_char, c_int};
use std::{fmt, ptr, slice};

use crate::call::Call;
use crate::error::{c_string, checked, Result};
use crate::ffi;

/// What became of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Status {
    /// A value was computed, or there was nothing to verify.
    Ok,
    /// Its equations hold.
    Valid,
    /// It is well formed, and false.
    Invalid,
    /// It could not be judged, for the [`reason`](Verdict::reason) given.
    Malformed,
}

/// A verdict for each record of a call, in their order.
#[must_use = "a call that ran may still have bad records"]
pub struct Verdicts {
    pub(crate) call: Call,
    pub(crate) results: Vec<ffi::Result>,
}

/// One record's verdict.
#[derive(Clone, Copy)]
#[must_use = "the record may be bad"]
pub struct Verdict<'a> {
    all: &'a Verdicts,
    record: usize,
}

/// # Safety
/// `text` must end with a zero byte, and last for `'a`.
unsafe fn as_str<'a>(text: *const c_char) -> &'a str {
    CStr::from_ptr(text).to_str().unwrap_or_default()
}

pub(crate) fn reason_name(reason: c_int) -> Option<&'static str> {
    // SAFETY: The names are in static storage.
    (reason != 0).then(|| unsafe { as_str(ffi::pairslice_reason_name(reason)) })
}

impl Verdicts {
    /// Whether there are records, and each is [`Status::Valid`].
    #[must_use]
    pub fn all_valid(&self) -> bool {
        !self.results.is_empty() && self.iter().all(|verdict| verdict.is_valid())
    }

    /// The verdict of a record, counting from 0.
    #[must_use]
    pub fn get(&self, record: usize) -> Option<Verdict<'_>> {
        (record < self.results.len()).then_some(Verdict { all: self, record })
    }

    /// All verdicts, in their order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Verdict<'_>> {
        (0..self.results.len()).map(|record| Verdict { all: self, record })
    }
}

impl<'a> Verdict<'a> {
    /// What became of the record.
    pub fn status(&self) -> Status {
        match self.all.results[self.record].status {
            1 => Status::Ok,
            2 => Status::Valid,
            3 => Status::Invalid,
            _ => Status::Malformed,
        }
    }

    /// Whether the status is [`Status::Valid`].
    #[must_use]
    pub fn is_valid(&self) -> bool {
        self.status() == Status::Valid
    }

    /// Why the record is malformed, as the command names it.
    #[must_use]
    pub fn reason(&self) -> Option<&'static str> {
        reason_name(self.all.results[self.record].reason.into())
    }

    /// The bad pair of a check, counting from 1; or 0.
    #[must_use]
    pub fn pair(&self) -> u32 {
        self.all.results[self.record].pair
    }

    /// The name of the bad field, or nothing.
    #[must_use]
    pub fn field(&self) -> &'a str {
        // SAFETY: The text lasts until the call's next run, and the verdicts own the call.
        unsafe { as_str(ffi::pairslice_call_field(self.all.call.handle.raw, self.record)) }
    }

    /// A sentence about the fault, or nothing.
    #[must_use]
    pub fn detail(&self) -> &'a str {
        // SAFETY: As for the field.
        unsafe { as_str(ffi::pairslice_call_detail(self.all.call.handle.raw, self.record)) }
    }

    /// An output such as `gt`, which is empty where the command prints none. A number is 8 bytes, big-endian.
    pub fn value(&self, output: &str) -> Result<&'a [u8]> {
        let output = c_string(output)?;
        let mut value = ffi::Bytes { data: ptr::null(), size: 0 };
        // SAFETY: The pointers are good during the call.
        checked(|error| unsafe {
            ffi::pairslice_call_value(
                self.all.call.handle.raw,
                self.record,
                output.as_ptr(),
                &mut value,
                error,
            )
        })?;
        // SAFETY: The bytes last as the field's text does.
        Ok(if value.size == 0 { &[] } else { unsafe { slice::from_raw_parts(value.data, value.size) } })
    }
}

impl fmt::Debug for Verdict<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}", self.status())?;
        let parts = [self.reason().unwrap_or_default(), self.field(), self.detail()];
        parts.iter().filter(|part| !part.is_empty()).try_for_each(|part| write!(formatter, ": {part}"))
    }
}

impl fmt::Debug for Verdicts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
