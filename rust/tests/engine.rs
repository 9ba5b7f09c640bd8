use std::thread;

use pairslice::{Call, Engine, ErrorKind, Keys, Options, Result, Settings, Status, Verdicts};

fn engine() -> Engine {
    Engine::new(&Options { devices: vec!["cpu".into()], threads: 2, ..Options::default() }).unwrap()
}

fn ethereum() -> Settings {
    Settings::new().unwrap().set("scheme", "ethereum").unwrap()
}

type Key = [u8; 48];

/// The secrets are small, so that the third key is the sum of the first two.
fn sign(engine: &Engine) -> Result<(Vec<Key>, Vec<Vec<u8>>)> {
    let secrets = (1..=3).map(|last| [&[0; 31][..], &[last]].concat());
    let signed = engine.run(
        "sign",
        &ethereum(),
        Call::new(3)?.bytes("secret", secrets)?.bytes("message", ["m"; 3])?,
    )?;
    assert!(!signed.all_valid() && signed.iter().all(|verdict| verdict.status() == Status::Ok));
    let keys = signed.iter().map(|verdict| verdict.value("pubkey").unwrap().try_into().unwrap());
    let signatures = signed.iter().map(|verdict| verdict.value("signature").unwrap().to_vec());
    Ok((keys.collect(), signatures.collect()))
}

fn failure<T>(result: Result<T>) -> (ErrorKind, String) {
    result.err().map(|error| (error.kind, error.to_string())).expect("an error")
}

#[test]
fn threads_may_share_everything() {
    fn shared<T: Send + Sync>() {}
    shared::<(Engine, Keys, Settings, Call, Verdicts)>();

    let (engine, settings) = (engine(), ethereum());
    let (keys, signatures) = sign(&engine).unwrap();
    thread::scope(|scope| {
        for own in 0..9 {
            let call = Call::new(1).and_then(|call| {
                call.bytes("pubkey", [keys[own % 3]])?
                    .bytes("message", ["m"])?
                    .bytes("signature", [&signatures[own / 3]])
            });
            let (engine, settings) = (&engine, &settings);
            scope.spawn(move || {
                assert_eq!(
                    engine.run("verify", settings, call.unwrap()).unwrap().all_valid(),
                    own % 3 == own / 3
                )
            });
        }
    });
}

#[test]
fn aggregates_come_as_keys_or_as_indices() -> Result<()> {
    let engine = engine();
    let (keys, signatures) = sign(&engine)?;
    let rest = |call: Call| call.bytes("message", ["m"; 3])?.bytes("signature", [&signatures[2]; 3]);

    let call = Call::new(3)?.byte_lists("pubkeys", [&keys[..2], &keys[1..], &keys[..0]])?;
    let verdicts = engine.run("verify", &ethereum(), rest(call)?)?;
    assert_eq!(
        format!("{verdicts:?}"),
        "[Valid, Invalid, Malformed: bad-length: pubkeys: the list is empty]"
    );

    let table = Keys::new("ethereum")?;
    let settings = ethereum().keys(&table)?;
    assert_eq!((engine.add_keys(&table, &keys[..2])?, engine.add_keys(&table, &[[0; 48]])?), (0, 2));
    assert_eq!((table.count(), table.reason(1), table.reason(2)), (3, None, Some("bad-encoding")));
    drop(table);
    let call = Call::new(3)?.number_lists("indices", [[0, 1], [1, 1], [0, 2]])?;
    let verdicts = engine.run("verify", &settings, rest(call)?)?;
    let statuses: Vec<_> = verdicts.iter().map(|verdict| verdict.status()).collect();
    assert_eq!(statuses, [Status::Valid, Status::Invalid, Status::Malformed]);
    assert!(verdicts.get(2).unwrap().detail().contains("key 2 is bad") && verdicts.get(3).is_none());
    Ok(())
}

#[test]
fn no_records_are_not_all_valid() -> Result<()> {
    let call = Call::new(0)?.bytes("json", [""; 0])?;
    assert!(!engine().run("verify", &ethereum(), call)?.all_valid());
    Ok(())
}

fn statuses(job: &str, settings: &Settings, call: Call) -> Result<Vec<Status>> {
    Ok(engine().run(job, settings, call)?.iter().map(|verdict| verdict.status()).collect())
}

/// Every point of the key is a generator, so the proof (G, H, -G) holds.
#[test]
fn groth16_runs_by_name() -> Result<()> {
    let g = r#"["1", "2", "1"]"#;
    let minus_g = r#"["1", "0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd45", "1"]"#;
    let h = r#"[["0x1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed",
        "0x198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2"],
        ["0x12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa",
        "0x90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b"], ["1", "0"]]"#;
    let key = format!(
        r#"{{"curve": "bn128", "vk_alpha_1": {g}, "vk_beta_2": {h}, "vk_gamma_2": {h}, "vk_delta_2": {h},
            "IC": [{g}]}}"#
    );
    let settings = Settings::new()?.set("key", key)?.set("allow-forgeable-key", "true")?;
    let proofs = [minus_g, g].map(|c| format!(r#"{{"pi_a": {g}, "pi_b": {h}, "pi_c": {c}, "inputs": []}}"#));
    let call = Call::new(2)?.bytes("json", proofs)?;
    assert_eq!(statuses("groth16", &settings, call)?, [Status::Valid, Status::Invalid]);
    Ok(())
}

/// Infinity commits to the zero polynomial.
#[test]
fn kzg_runs_by_name() -> Result<()> {
    let infinity = [&[0xc0][..], &[0; 47]].concat();
    let call = Call::new(2)?.bytes("commitment", [&infinity; 2])?.bytes("proof", [&infinity; 2])?;
    let call = call.bytes("z", [[7; 32]; 2])?.bytes("y", [[0; 32], [1; 32]])?;
    assert_eq!(statuses("kzg", &Settings::new()?, call)?, [Status::Valid, Status::Invalid]);
    Ok(())
}

#[test]
fn mistakes_are_errors() -> Result<()> {
    let engine = engine();
    let messages = |count| Call::new(count).unwrap().bytes("message", ["a", "b"]).unwrap();
    let usage = |message: &str| (ErrorKind::Usage, message.to_string());
    assert_eq!(
        failure(engine.run("hash", &ethereum(), messages(1))),
        usage("message has 2 records, but the count is 1")
    );
    assert_eq!(
        failure(engine.run("hash", &ethereum().set("chain", "x")?, messages(2))),
        usage("hash has no option 'chain'")
    );
    assert_eq!(failure(ethereum().set("dst", "a\0b")).0, ErrorKind::Usage);
    assert_eq!(failure(engine.add_keys(&Keys::new("ethereum")?, &[[0; 47]])).0, ErrorKind::Usage);
    assert_eq!(
        failure(engine.run("verify", &ethereum().set("keys", "/no/such/file")?, Call::new(0)?)).0,
        ErrorKind::Io
    );
    assert_eq!(
        failure(Engine::new(&Options { backend: Some("abacus".into()), ..Options::default() })).0,
        ErrorKind::Usage
    );
    Ok(())
}

#[test]
fn cancelling_ends_one_call() -> Result<()> {
    let engine = engine();
    let call = Call::new(1)?.bytes("message", ["a"])?;
    call.canceller().cancel();
    assert_eq!(engine.run("keygen", &ethereum(), Call::new(2)?)?.iter().len(), 2);
    assert_eq!(failure(engine.run("hash", &ethereum(), call)).0, ErrorKind::Cancelled);
    Ok(())
}
