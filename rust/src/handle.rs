use std::os::raw::c_int;
use std::ptr;

use crate::error::{checked, Result};
use crate::ffi;

/// Owns one of the library's objects.
pub(crate) struct Handle<T> {
    pub raw: *mut T,
    free: unsafe extern "C" fn(*mut T),
}

// SAFETY: Any thread may use or free the library's objects. The functions that need one to themselves are only
// reached through a wrapper that is taken by value.
unsafe impl<T> Send for Handle<T> {}
// SAFETY: As above.
unsafe impl<T> Sync for Handle<T> {}

impl<T> Handle<T> {
    pub fn new(
        make: impl FnOnce(*mut *mut T, *mut ffi::Error) -> c_int,
        free: unsafe extern "C" fn(*mut T),
    ) -> Result<Self> {
        let mut raw = ptr::null_mut();
        checked(|error| make(&mut raw, error))?;
        Ok(Self { raw, free })
    }
}

impl<T> Drop for Handle<T> {
    fn drop(&mut self) {
        // SAFETY: `free` is the function for this kind of object, which nothing else refers to.
        unsafe { (self.free)(self.raw) }
    }
}
