//! The core's script host, as calls to the JavaScript object that holds the sandbox.

use cwndlab_core::controller::script::{ScriptHost, ScriptId};
use serde_json::Value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Sandbox;

    #[wasm_bindgen(method)]
    fn open(this: &Sandbox, source: &str, seed: u32, packet_bytes: u16) -> ScriptId;
    #[wasm_bindgen(method)]
    fn close(this: &Sandbox, script: ScriptId);
    #[wasm_bindgen(method, js_name = setParameters)]
    fn set_parameters(this: &Sandbox, script: ScriptId, json: &str);
    #[wasm_bindgen(method)]
    fn call(this: &Sandbox, script: ScriptId, cells: &mut [f64]);
    #[wasm_bindgen(method)]
    fn tell(this: &Sandbox, script: ScriptId, what: &str) -> String;
}

pub struct Lent(pub Sandbox);

impl ScriptHost for Lent {
    fn open(&self, source: &str, seed: u32, packet_bytes: u16) -> ScriptId {
        self.0.open(source, seed, packet_bytes)
    }

    fn close(&self, script: ScriptId) {
        self.0.close(script);
    }

    fn set_parameters(&self, script: ScriptId, json: &str) {
        self.0.set_parameters(script, json);
    }

    fn call(&self, script: ScriptId, cells: &mut [f64]) {
        self.0.call(script, cells);
    }

    fn reason(&self, script: ScriptId) -> String {
        self.0.tell(script, "reason")
    }

    fn phase(&self, script: ScriptId) -> String {
        self.0.tell(script, "phase")
    }

    fn plotted(&self, script: ScriptId) -> Vec<(String, f64)> {
        let Ok(Value::Object(values)) = self.0.tell(script, "plotted").parse() else {
            return Vec::new();
        };
        values.into_iter().map(|(name, value)| (name, value.as_f64().unwrap_or(f64::NAN))).collect()
    }
}
