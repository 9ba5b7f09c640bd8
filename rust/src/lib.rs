//! Safe bindings to pairslice, a batch engine for cryptographic pairings.
//!
//! ```
//! use pairslice::{Call, Engine, Options, Settings};
//!
//! # fn main() -> pairslice::Result<()> {
//! let engine = Engine::new(&Options::default())?;
//! let ethereum = Settings::new()?.set("scheme", "ethereum")?;
//! let call = Call::new(1)?.bytes("pubkey", [[0; 48]])?.bytes("message", ["hello"])?.bytes("signature", [[0; 96]])?;
//! let verdicts = engine.run("verify", &ethereum, call)?;
//! assert!(!verdicts.all_valid());
//! assert_eq!(verdicts.get(0).unwrap().reason(), Some("bad-encoding"));
//! # Ok(())
//! # }
//! ```
//!
//! Verdicts cannot be dropped unnoticed:
//!
//! ```compile_fail
//! #![deny(unused_must_use)]
//! fn check(engine: &pairslice::Engine, settings: &pairslice::Settings, call: pairslice::Call) -> pairslice::Result<()> {
//!     engine.run("verify", settings, call)?;
//!     Ok(())
//! }
//! ```
#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

mod call;
mod engine;
mod error;
mod ffi;
mod handle;
mod settings;
mod verdicts;

pub use call::{Call, Canceller};
pub use engine::{Engine, Options};
pub use error::{Error, ErrorKind, Result};
pub use settings::{Keys, Settings};
pub use verdicts::{Status, Verdict, Verdicts};
