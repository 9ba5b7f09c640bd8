//! The part of `pairslice.h` that the crate uses.

use std::os::raw::{c_char, c_int, c_uint, c_void};

macro_rules! opaque {
    ($($name:ident),*) => {$(
        #[repr(C)]
        pub struct $name {
            _private: [u8; 0],
        }
    )*};
}
opaque!(Engine, Keys, Settings, Call);

#[repr(C)]
pub struct Error {
    pub code: c_int,
    pub message: [c_char; 512],
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Result {
    pub status: u8,
    pub reason: u8,
    pub field: u8,
    pub pair: u32,
}

#[repr(C)]
pub struct Bytes {
    pub data: *const u8,
    pub size: usize,
}

#[repr(C)]
pub struct Options {
    pub size: usize,
    pub backend: *const c_char,
    pub devices: *const *const c_char,
    pub device_count: usize,
    pub threads: c_uint,
    pub cache_directory: *const c_char,
    pub warn: Option<unsafe extern "C" fn(*mut c_void, *const c_char)>,
    pub warn_context: *mut c_void,
}

extern "C" {
    pub fn pairslice_reason_name(reason: c_int) -> *const c_char;

    pub fn pairslice_engine_new(
        options: *const Options,
        engine: *mut *mut Engine,
        error: *mut Error,
    ) -> c_int;
    pub fn pairslice_engine_free(engine: *mut Engine);

    pub fn pairslice_keys_new(scheme: *const c_char, keys: *mut *mut Keys, error: *mut Error) -> c_int;
    pub fn pairslice_keys_free(keys: *mut Keys);
    pub fn pairslice_keys_add(
        engine: *mut Engine,
        keys: *mut Keys,
        data: *const u8,
        size: usize,
        width: usize,
        first: *mut usize,
        error: *mut Error,
    ) -> c_int;
    pub fn pairslice_keys_count(keys: *const Keys) -> usize;
    pub fn pairslice_keys_reason(keys: *const Keys, index: usize) -> c_int;

    pub fn pairslice_settings_new(settings: *mut *mut Settings, error: *mut Error) -> c_int;
    pub fn pairslice_settings_free(settings: *mut Settings);
    pub fn pairslice_settings_set(
        settings: *mut Settings,
        option: *const c_char,
        value: *const c_char,
        error: *mut Error,
    ) -> c_int;
    pub fn pairslice_settings_use_keys(
        settings: *mut Settings,
        keys: *const Keys,
        error: *mut Error,
    ) -> c_int;

    pub fn pairslice_call_new(call: *mut *mut Call, error: *mut Error) -> c_int;
    pub fn pairslice_call_free(call: *mut Call);
    pub fn pairslice_call_spans(
        call: *mut Call,
        field: *const c_char,
        data: *const u8,
        size: usize,
        offsets: *const u64,
        offset_count: usize,
        error: *mut Error,
    ) -> c_int;
    pub fn pairslice_call_numbers(
        call: *mut Call,
        field: *const c_char,
        numbers: *const u64,
        count: usize,
        error: *mut Error,
    ) -> c_int;
    pub fn pairslice_call_lists(
        call: *mut Call,
        field: *const c_char,
        offsets: *const u64,
        offset_count: usize,
        error: *mut Error,
    ) -> c_int;
    pub fn pairslice_run(
        engine: *mut Engine,
        job: *const c_char,
        settings: *const Settings,
        call: *mut Call,
        count: usize,
        results: *mut Result,
        error: *mut Error,
    ) -> c_int;
    pub fn pairslice_call_cancel(call: *mut Call);
    pub fn pairslice_call_field(call: *const Call, record: usize) -> *const c_char;
    pub fn pairslice_call_detail(call: *const Call, record: usize) -> *const c_char;
    pub fn pairslice_call_value(
        call: *const Call,
        record: usize,
        output: *const c_char,
        value: *mut Bytes,
        error: *mut Error,
    ) -> c_int;
}
