//! Finds the installed library through pkg-config.

use std::env;
use std::process::Command;

fn main() {
    for variable in ["PKG_CONFIG", "PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR"] {
        println!("cargo:rerun-if-env-changed={variable}");
    }
    let wanted = format!("pairslice >= {}", env!("CARGO_PKG_VERSION"));
    let found = Command::new(env::var_os("PKG_CONFIG").unwrap_or_else(|| "pkg-config".into()))
        .args(["--print-errors", "--variable=libdir", &wanted])
        .output()
        .expect("pkg-config must be installed");
    assert!(
        found.status.success(),
        "install the pairslice library, and add its lib/pkgconfig to PKG_CONFIG_PATH: {}",
        String::from_utf8_lossy(&found.stderr)
    );
    let folder = String::from_utf8_lossy(&found.stdout).trim().replace("\\ ", " ");
    println!("cargo:rustc-link-search=native={folder}");
    println!("cargo:rustc-link-lib=dylib=pairslice");
    // This reaches only the crate's own tests and examples. Others' build scripts get DEP_PAIRSLICE_LIBDIR.
    println!("cargo:rustc-link-arg=-Wl,-rpath,{folder}");
    println!("cargo:libdir={folder}");
}
