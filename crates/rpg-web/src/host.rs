//! The JavaScript functions that the engine calls in its worker. bins/web/src/engine/host.ts defines them.

use crate::{Engine, Upload, Watcher};
use rpg_lab::WorkerPool;
use rpg_report::Progress;
use std::ops::Range;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "rpg-web-host")]
extern "C" {
    fn request() -> String;
    #[wasm_bindgen(js_name = uploadName)]
    fn upload_name(index: usize) -> Option<String>;
    #[wasm_bindgen(js_name = uploadSize)]
    fn upload_size(index: usize) -> f64;
    #[wasm_bindgen(js_name = uploadBytes)]
    fn upload_bytes(index: usize, start: f64, end: f64) -> Option<Vec<u8>>;
    fn progress(unit: &str, done: f64, total: Option<f64>);
    #[wasm_bindgen(js_name = earlyPart)]
    fn early_part(json: &str);
    fn reply(json: &str);
    fn panicked(message: &str);

    #[wasm_bindgen(js_name = isInPool)]
    fn is_in_pool() -> bool;
    /// Waits for the index of this worker's next task, or returns -1 once the whole batch is done. It must be imported
    /// without a shim, because WebAssembly cannot be suspended across a JavaScript frame.
    #[wasm_bindgen(assert_no_shim)]
    fn claim(tasks: i32) -> i32;
    fn publish(result: Option<Vec<u8>>);
    #[wasm_bindgen(js_name = resultOf)]
    fn result_of(task: usize) -> Option<Vec<u8>>;
}

/// The page's workers that were given the same request.
struct Workers;

impl WorkerPool for Workers {
    fn share(&self, tasks: usize, work: &dyn Fn(usize) -> Option<Vec<u8>>) -> Vec<Option<Vec<u8>>> {
        while let Ok(task) = claim(tasks as i32).try_into() {
            publish(work(task));
        }
        (0..tasks).map(result_of).collect()
    }
}

/// Answers the request that the worker holds.
///
/// The worker provides the JavaScript module `rpg-web-host`. This takes and returns nothing, so the worker can call
/// the WebAssembly export without a shim, which lets the engine be suspended while it waits for other workers.
pub fn serve(engine: &mut Engine) {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
    let uploads = (0..).map_while(|index| {
        let read = move |part: Range<u64>| upload_bytes(index, part.start as f64, part.end as f64);
        Some(Upload::on_demand(upload_name(index)?, upload_size(index) as u64, read))
    });
    let report = |now: Progress| progress(now.unit, now.done as f64, now.total.map(|total| total as f64));
    let watcher = Watcher { progress: &report, early_part: &|json| early_part(json) };
    let answer = || engine.answer(&request(), &Vec::from_iter(uploads), watcher);
    reply(&if is_in_pool() { rpg_lab::with_worker_pool(Workers, answer) } else { answer() });
}
