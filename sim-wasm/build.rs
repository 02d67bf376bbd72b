//! Writes the schemas that the wasm validates by. Making them at run time would take a third of
//! its size.

use std::path::Path;
use std::{env, fs, io};

use cwndlab_core::scenario::{Scenario, SwarmScenario, input_schema};
use serde_json::{Value, json};

/// Only the page and the reference read these.
const UNREAD: [&str; 7] =
    ["description", "default", "format", "x-slider", "x-symbol", "x-common", "x-when-on"];

fn main() -> io::Result<()> {
    let mut schemas = json!([input_schema::<Scenario>(), input_schema::<SwarmScenario>()]);
    strip(&mut schemas);
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(Path::new(&folder).join("schemas.json"), schemas.to_string())
}

fn strip(schema: &mut Value) {
    match schema {
        Value::Array(schemas) => schemas.iter_mut().for_each(strip),
        Value::Object(keywords) => {
            keywords.retain(|keyword, _| !UNREAD.contains(&keyword.as_str()));
            for (keyword, value) in keywords {
                match value.as_object_mut().filter(|_| keyword == "properties") {
                    Some(fields) => fields.values_mut().for_each(strip),
                    None => strip(value),
                }
            }
        }
        _ => {}
    }
}
