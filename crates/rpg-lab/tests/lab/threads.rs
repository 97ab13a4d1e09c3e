//! The lab where no thread can be started, and in a pool of workers.

use crate::maze::{LOSS, Maze, WIN, door};
use rpg_core::scenario::Limit;
use rpg_lab::{
    AnyGame, Effort, Evaluator, Policy, SimulateOptions, Tunable, WorkerPool, simulate, sweep, tune,
    with_worker_pool,
};
use std::process::Command;
use std::sync::{Arc, Barrier, Mutex};

const TEST: &str = "threads::the_figures_are_the_same_without_threads";
/// No system can map a stack of this size, so every attempt to start a thread fails.
const HUGE_STACK: &str = "1152921504606846976";

fn figures() -> String {
    let bet = |percent: u32| Maze::new([vec![door(&[(percent, WIN), (100 - percent, LOSS)])]]);
    let any_bet = |percent| Some(AnyGame::new(bet(percent)));
    let asked = Evaluator::new(AnyGame::new(bet(30)), Policy::Best, Effort::default()).expect("a policy");
    let simulation = simulate(&bet(30), &SimulateOptions::default(), |_| {}).expect("sound rules");
    let grid = sweep(&asked, [4, 3], true, &|row, column| any_bet((row * 9 + column) as u32), &|_| {});
    let stats = [Tunable::new(30.0, Limit::whole(0, 100)); 2];
    let tuning = tune(&asked, &stats, &|_, value| any_bet(value as u32), 0.5, &|_| {}, &|_| {});
    format!("{:?}", (simulation.wins, grid.expect("sound rules"), tuning.expect("sound rules")))
}

/// Runs itself again in a process that cannot start threads.
#[test]
#[cfg(target_pointer_width = "64")]
fn the_figures_are_the_same_without_threads() {
    if let Ok(with_threads) = std::env::var("FIGURES_WITH_THREADS") {
        assert!(std::thread::Builder::new().spawn(|| {}).is_err());
        return assert_eq!(figures(), with_threads);
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args([TEST, "--exact", "--test-threads=1"]);
    let output =
        again.env("RUST_MIN_STACK", HUGE_STACK).env("FIGURES_WITH_THREADS", figures()).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}

/// One of two threads, which does every other task.
struct Half {
    parity: usize,
    shared: Arc<Shared>,
}

struct Shared {
    barrier: Barrier,
    results: Mutex<[Vec<Option<Vec<u8>>>; 2]>,
    rounds: Mutex<usize>,
}

impl WorkerPool for Half {
    fn share(&self, tasks: usize, work: &dyn Fn(usize) -> Option<Vec<u8>>) -> Vec<Option<Vec<u8>>> {
        let Shared { barrier, results, rounds } = &*self.shared;
        let own = (self.parity..tasks).step_by(2).map(work).collect();
        results.lock().expect("no panic")[self.parity] = own;
        *rounds.lock().expect("no panic") += self.parity;
        barrier.wait();
        let both = results.lock().expect("no panic").clone();
        barrier.wait();
        (0..tasks).map(|task| both[task % 2][task / 2].clone()).collect()
    }
}

#[test]
fn a_pool_of_workers_shares_the_work_and_gets_the_same_figures() {
    let shared =
        Arc::new(Shared { barrier: Barrier::new(2), results: Mutex::default(), rounds: Mutex::new(0) });
    let halves = [0, 1].map(|parity| Half { parity, shared: shared.clone() });
    for copy in halves.map(|half| std::thread::spawn(|| with_worker_pool(half, figures))) {
        assert_eq!(copy.join().unwrap(), figures());
    }
    assert!(*shared.rounds.lock().unwrap() >= 3);
}
