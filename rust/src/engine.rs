use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::{mem, ptr};

use crate::call::Call;
use crate::error::{c_string, checked, Result};
use crate::ffi;
use crate::handle::Handle;
use crate::settings::{Keys, Settings};
use crate::verdicts::Verdicts;

/// Where an engine runs. The default is all that the machine has.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// One of the command's back ends, instead of `auto`.
    pub backend: Option<String>,
    /// The devices to use; if empty, all.
    pub devices: Vec<String>,
    /// With 0, as many as the process's cores and memory allow. An engine of 1 computes on its callers' threads.
    pub threads: u32,
    /// For measured rates and compiled kernels.
    pub cache_directory: Option<PathBuf>,
}

/// Runs jobs. Share one among all threads: their calls overlap, and small ones share batches.
pub struct Engine(Handle<ffi::Engine>);

impl Engine {
    /// Starts no thread yet, and loads no driver unless the options name one.
    pub fn new(options: &Options) -> Result<Self> {
        let backend = c_string(options.backend.as_deref().unwrap_or("auto"))?;
        let cache =
            c_string(options.cache_directory.as_ref().map_or(&[][..], |path| path.as_os_str().as_bytes()))?;
        let devices =
            options.devices.iter().map(|device| c_string(device.as_str())).collect::<Result<Vec<_>>>()?;
        let pointers: Vec<_> = devices.iter().map(|device| device.as_ptr()).collect();
        let options = ffi::Options {
            size: mem::size_of::<ffi::Options>(),
            backend: backend.as_ptr(),
            devices: pointers.as_ptr(),
            device_count: pointers.len(),
            threads: options.threads,
            cache_directory: cache.as_ptr(),
            warn: None,
            warn_context: ptr::null_mut(),
        };
        // SAFETY: The pointers are good during the call, and the library keeps none.
        let make = |engine, error| unsafe { ffi::pairslice_engine_new(&options, engine, error) };
        Handle::new(make, ffi::pairslice_engine_free).map(Self)
    }

    /// Appends to a table that other threads may be using, and gives the index of the first new key.
    /// A bad key keeps its index, and fails the records that use it.
    pub fn add_keys<const WIDTH: usize>(&self, table: &Keys, keys: &[[u8; WIDTH]]) -> Result<usize> {
        let mut first = 0;
        // SAFETY: The arrays of a slice follow one another without gaps.
        checked(|error| unsafe {
            ffi::pairslice_keys_add(
                self.0.raw,
                table.0.raw,
                keys.as_ptr().cast(),
                mem::size_of_val(keys),
                WIDTH,
                &mut first,
                error,
            )
        })?;
        Ok(first)
    }

    /// Runs the job that the command knows by this name, such as `verify`. `Ok` is no verdict.
    pub fn run(&self, job: &str, settings: &Settings, call: Call) -> Result<Verdicts> {
        let job = c_string(job)?;
        let mut results = vec![ffi::Result::default(); call.count];
        // SAFETY: There is room for each result. Other threads can only cancel the call.
        checked(|error| unsafe {
            ffi::pairslice_run(
                self.0.raw,
                job.as_ptr(),
                settings.0.raw,
                call.handle.raw,
                call.count,
                results.as_mut_ptr(),
                error,
            )
        })?;
        Ok(Verdicts { call, results })
    }
}
