use std::sync::Arc;

use crate::error::{c_string, checked, Result};
use crate::ffi;
use crate::handle::Handle;

/// The records of one run, as a column for each field. Fields have the command's names.
#[must_use = "a call does nothing until an engine runs it"]
pub struct Call {
    pub(crate) handle: Arc<Handle<ffi::Call>>,
    pub(crate) count: usize,
}

/// Cancels one call, from any thread.
#[derive(Clone)]
pub struct Canceller(Arc<Handle<ffi::Call>>);

impl Canceller {
    /// Makes the run fail with [`ErrorKind::Cancelled`](crate::ErrorKind), unless it has ended. It does not wait.
    pub fn cancel(&self) {
        // SAFETY: The call is alive, and any thread may cancel it at any time.
        unsafe { ffi::pairslice_call_cancel(self.0.raw) }
    }
}

/// Joins lists, and gives the offset of each and of the end.
fn flatten<L, T>(lists: impl IntoIterator<Item = L>, append: impl Fn(&mut Vec<T>, L)) -> (Vec<T>, Vec<u64>) {
    let (mut all, mut offsets) = (Vec::new(), vec![0]);
    for list in lists {
        append(&mut all, list);
        offsets.push(all.len() as u64);
    }
    (all, offsets)
}

impl Call {
    /// A call of `count` records. Each column must have as many.
    pub fn new(count: usize) -> Result<Self> {
        // SAFETY: The pointers are good during the call.
        let make = |call, error| unsafe { ffi::pairslice_call_new(call, error) };
        Ok(Self { handle: Arc::new(Handle::new(make, ffi::pairslice_call_free)?), count })
    }

    /// A byte string for each record. The field `json` stands for all others, and holds each record's JSON.
    pub fn bytes(self, field: &str, values: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<Self> {
        let (data, offsets) = flatten(values, |all, value| all.extend_from_slice(value.as_ref()));
        let field = c_string(field)?;
        // SAFETY: The buffers have these sizes, and are copied.
        checked(|error| unsafe {
            ffi::pairslice_call_spans(
                self.handle.raw,
                field.as_ptr(),
                data.as_ptr(),
                data.len(),
                offsets.as_ptr(),
                offsets.len(),
                error,
            )
        })?;
        Ok(self)
    }

    /// A number for each record.
    pub fn numbers(self, field: &str, values: impl IntoIterator<Item = u64>) -> Result<Self> {
        let numbers: Vec<u64> = values.into_iter().collect();
        let field = c_string(field)?;
        // SAFETY: The buffer has this size, and is copied.
        checked(|error| unsafe {
            ffi::pairslice_call_numbers(
                self.handle.raw,
                field.as_ptr(),
                numbers.as_ptr(),
                numbers.len(),
                error,
            )
        })?;
        Ok(self)
    }

    /// A list of byte strings for each record, such as `pubkeys`.
    pub fn byte_lists(
        self,
        field: &str,
        lists: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<[u8]>>>,
    ) -> Result<Self> {
        let (values, offsets) = flatten(lists, |all, list| all.extend(list));
        self.bytes(field, values)?.in_lists(field, &offsets)
    }

    /// A list of numbers for each record, such as `indices`.
    pub fn number_lists(
        self,
        field: &str,
        lists: impl IntoIterator<Item = impl AsRef<[u64]>>,
    ) -> Result<Self> {
        let (values, offsets) = flatten(lists, |all, list| all.extend_from_slice(list.as_ref()));
        self.numbers(field, values)?.in_lists(field, &offsets)
    }

    /// What cancels this call, before or during its run.
    pub fn canceller(&self) -> Canceller {
        Canceller(Arc::clone(&self.handle))
    }

    fn in_lists(self, field: &str, offsets: &[u64]) -> Result<Self> {
        let field = c_string(field)?;
        // SAFETY: The buffer has this size, and is copied.
        checked(|error| unsafe {
            ffi::pairslice_call_lists(self.handle.raw, field.as_ptr(), offsets.as_ptr(), offsets.len(), error)
        })?;
        Ok(self)
    }
}
