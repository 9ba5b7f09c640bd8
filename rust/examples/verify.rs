//! Several threads verify signatures on one engine, against a table of keys that each of them adds to.

use std::thread;

use pairslice::{Call, Engine, Keys, Options, Result, Settings};

const MESSAGE: &[u8] = b"block 1";

/// Test data: `sign` is not for real keys.
fn sign(engine: &Engine, secret: u8) -> Result<([u8; 48], Vec<u8>)> {
    let call = Call::new(1)?.bytes("secret", [[secret; 32]])?.bytes("message", [MESSAGE])?;
    let signed = engine.run("sign", &Settings::new()?.set("scheme", "ethereum")?, call)?;
    let only = signed.get(0).expect("one record");
    Ok((only.value("pubkey")?.try_into().expect("48 bytes"), only.value("signature")?.to_vec()))
}

fn main() -> Result<()> {
    let engine = Engine::new(&Options::default())?;
    let keys = Keys::new("ethereum")?;
    let settings = Settings::new()?.set("scheme", "ethereum")?.keys(&keys)?;

    let verify_as = |validator: u8| -> Result<String> {
        let (key, signature) = sign(&engine, validator)?;
        let index = engine.add_keys(&keys, &[key])? as u64;
        let message = if validator == 3 { b"forged" } else { MESSAGE };
        let call = Call::new(1)?
            .number_lists("indices", [[index]])?
            .bytes("message", [message])?
            .bytes("signature", [signature])?;
        let verdicts = engine.run("verify", &settings, call)?;
        Ok(format!("{validator} {}", if verdicts.all_valid() { "valid" } else { "not valid" }))
    };

    thread::scope(|scope| {
        let threads: Vec<_> = (1..=4).map(|validator| scope.spawn(move || verify_as(validator))).collect();
        for thread in threads {
            println!("{}", thread.join().expect("no panic")?);
        }
        Ok(())
    })
}
