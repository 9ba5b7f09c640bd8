use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::error::{c_string, checked, Result};
use crate::ffi;
use crate::handle::Handle;
use crate::verdicts::reason_name;

/// Public keys on BLS12-381, each decoded and checked once. See [`Engine::add_keys`](crate::Engine::add_keys).
pub struct Keys(pub(crate) Handle<ffi::Keys>);

impl Keys {
    /// An empty table for the keys of a scheme, such as `ethereum`.
    pub fn new(scheme: &str) -> Result<Self> {
        let scheme = c_string(scheme)?;
        // SAFETY: The pointers are good during the call.
        let make = |keys, error| unsafe { ffi::pairslice_keys_new(scheme.as_ptr(), keys, error) };
        Handle::new(make, ffi::pairslice_keys_free).map(Self)
    }

    /// The number of keys, good or bad.
    pub fn count(&self) -> usize {
        // SAFETY: The table is alive.
        unsafe { ffi::pairslice_keys_count(self.0.raw) }
    }

    /// Why the key is bad, as the command names it; `bad-record` where there is no key.
    #[must_use]
    pub fn reason(&self, index: usize) -> Option<&'static str> {
        // SAFETY: The table is alive.
        reason_name(unsafe { ffi::pairslice_keys_reason(self.0.raw, index) })
    }
}

/// The command's options for a job. Keep them: the files that they name are read once, by the first run.
pub struct Settings(pub(crate) Handle<ffi::Settings>);

impl Settings {
    /// No options yet.
    pub fn new() -> Result<Self> {
        // SAFETY: The pointers are good during the call.
        let make = |settings, error| unsafe { ffi::pairslice_settings_new(settings, error) };
        Handle::new(make, ffi::pairslice_settings_free).map(Self)
    }

    /// For example `scheme` and `ethereum`. A flag's value is `true` or `false`. A run checks both.
    pub fn set(self, option: &str, value: impl AsRef<OsStr>) -> Result<Self> {
        let (option, value) = (c_string(option)?, c_string(value.as_ref().as_bytes())?);
        // SAFETY: The pointers are good during the call, and nothing else uses the settings.
        checked(|error| unsafe {
            ffi::pairslice_settings_set(self.0.raw, option.as_ptr(), value.as_ptr(), error)
        })?;
        Ok(self)
    }

    /// The table for the field `indices` of `verify`. Keys that are added later count too.
    pub fn keys(self, keys: &Keys) -> Result<Self> {
        // SAFETY: Nothing else uses the settings, which keep the table alive by themselves.
        checked(|error| unsafe { ffi::pairslice_settings_use_keys(self.0.raw, keys.0.raw, error) })?;
        Ok(self)
    }
}
