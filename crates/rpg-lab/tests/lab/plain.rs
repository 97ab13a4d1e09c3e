//! Slow, plain answers for mazes, by methods that share nothing with the lab's.

use crate::maze::{DRAW, Maze, WIN};
use rpg_core::Step;

/// Each room's chance if the doors that `offered` gives are taken with equal chance, by eliminating the rooms one
/// by one.
pub(crate) fn chances(maze: &Maze, offered: impl Fn(usize) -> Vec<usize>) -> Vec<f64> {
    let rooms = maze.rooms.len();
    let (won, not_won) = (rooms, rooms + 1);
    let mut flow = vec![vec![0.0; rooms + 2]; rooms];
    for (room, row) in flow.iter_mut().enumerate() {
        for door in offered(room).into_iter().map(|index| &maze.rooms[room][index]) {
            let sides: u32 = door.throws.iter().map(|&(faces, _)| faces).sum();
            for &(faces, to) in &door.throws {
                row[if to == WIN { won } else { to.min(not_won) }] += f64::from(faces) / f64::from(sides);
            }
        }
    }
    for room in 0..rooms {
        flow[room][room] = 0.0;
        if flow[room].iter().all(|&share| share == 0.0) {
            flow[room][not_won] = 1.0;
        }
        let total: f64 = flow[room].iter().sum();
        let onward: Vec<f64> = flow[room].iter().map(|share| share / total).collect();
        for row in &mut flow {
            let through = std::mem::take(&mut row[room]);
            row.iter_mut().zip(&onward).for_each(|(share, onward)| *share += through * onward);
        }
    }
    flow.iter().map(|row| row[won] / (row[won] + row[not_won])).collect()
}

/// Each room's chance under best play: the most that any fixed choice of doors gives.
pub(crate) fn best_chances(maze: &Maze) -> Vec<f64> {
    let mut best = vec![0.0; maze.rooms.len()];
    let mut picks = vec![0; maze.rooms.len()];
    loop {
        let chances = chances(maze, |room| vec![picks[room]]);
        best.iter_mut().zip(chances).for_each(|(best, chance)| *best = chance.max(*best));
        let Some(room) = (0..picks.len()).find(|&room| picks[room] + 1 < maze.rooms[room].len()) else {
            return best;
        };
        picks[room] += 1;
        picks[..room].fill(0);
    }
}

/// The chance behind a door, given each room's.
pub(crate) fn through(maze: &Maze, room: usize, door: usize, chances: &[f64]) -> f64 {
    let throws = &maze.rooms[room][door].throws;
    let chance = |to: usize| chances.get(to).copied().unwrap_or(f64::from(to == WIN));
    let sides: u32 = throws.iter().map(|&(faces, _)| faces).sum();
    throws.iter().map(|&(faces, to)| f64::from(faces) * chance(to)).sum::<f64>() / f64::from(sides)
}

/// Each room's fewest rounds to a win, in a maze without dice.
pub(crate) fn fewest_rounds(maze: &Maze) -> Vec<Option<u32>> {
    let mut fewest = vec![None; maze.rooms.len()];
    for _ in 0..maze.rooms.len() {
        for (room, doors) in maze.rooms.iter().enumerate() {
            fewest[room] =
                (0..doors.len()).filter_map(|door| rounds_through(maze, room, door, &fewest)).min();
        }
    }
    fewest
}

/// The fewest rounds to a win through a door, given each room's.
pub(crate) fn rounds_through(maze: &Maze, room: usize, door: usize, fewest: &[Option<u32>]) -> Option<u32> {
    let door = &maze.rooms[room][door];
    match door.throws[0].1 {
        WIN => Some(1),
        to => Some((*fewest.get(to)?)? + u32::from(door.step == Step::RoundOver)),
    }
}

/// Where play goes from a room, if the doors that `offered` gives are taken with equal chance: the chance, the
/// next room, and whether a round is counted.
fn steps(maze: &Maze, offered: &[usize], room: usize) -> Vec<(f64, usize, bool)> {
    let mut steps = Vec::new();
    for door in offered.iter().map(|&index| &maze.rooms[room][index]) {
        let sides = door.throws.iter().map(|&(faces, _)| faces).sum::<u32>() * offered.len() as u32;
        for &(faces, to) in &door.throws {
            steps.push((f64::from(faces) / f64::from(sides), to, door.step == Step::RoundOver || to >= WIN));
        }
    }
    steps
}

/// The mean rounds from room 0, by doubling the number of moves 40 times. `None` if some play is left by then.
pub(crate) fn mean_rounds(maze: &Maze, offered: impl Fn(usize) -> Vec<usize>) -> Option<f64> {
    let rooms = maze.rooms.len();
    let (mut flow, mut rounds) = (vec![vec![0.0; rooms]; rooms], vec![0.0; rooms]);
    for room in 0..rooms {
        for (chance, to, counted) in steps(maze, &offered(room), room) {
            rounds[room] += chance * f64::from(counted);
            flow[room].get_mut(to).into_iter().for_each(|share| *share += chance);
        }
    }
    for _ in 0..40 {
        let through = |row: &[f64], value: &dyn Fn(usize) -> f64| {
            (0..rooms).map(|via| row[via] * value(via)).sum::<f64>()
        };
        rounds = (0..rooms).map(|room| rounds[room] + through(&flow[room], &|via| rounds[via])).collect();
        flow = flow
            .iter()
            .map(|row| (0..rooms).map(|to| through(row, &|via| flow[via][to])).collect())
            .collect();
    }
    (flow[0].iter().sum::<f64>() < 1e-12).then_some(rounds[0])
}

/// The same maze with the rounds counted in its rooms: room `r` after `n` rounds is room `n * rooms + r`.
pub(crate) fn counting_rounds(maze: &Maze) -> Maze {
    let (rooms, cap) = (maze.rooms.len(), maze.max_rounds as usize);
    Maze::new((0..cap * rooms).map(|index| {
        let mut doors = maze.rooms[index % rooms].clone();
        for door in &mut doors {
            let round = index / rooms + usize::from(door.step == Step::RoundOver);
            for (_, to) in door.throws.iter_mut().filter(|(_, to)| *to < WIN) {
                *to = if round == cap { DRAW } else { round * rooms + *to };
            }
        }
        doors
    }))
}

/// Each room's chance under best play by both sides, in a maze whose doors all lead to later rooms.
pub(crate) fn backward_induction(maze: &Maze, is_opposed: impl Fn(usize) -> bool) -> Vec<f64> {
    let mut chances = vec![0.0; maze.rooms.len()];
    for (room, doors) in maze.rooms.iter().enumerate().rev() {
        let behind = (0..doors.len()).map(|door| through(maze, room, door, &chances));
        chances[room] =
            if is_opposed(room) { behind.fold(1.0, f64::min) } else { behind.fold(0.0, f64::max) };
    }
    chances
}

/// The chance to win within the maze's cap.
pub(crate) fn capped_chance(maze: &Maze, offered: impl Fn(usize) -> Vec<usize>) -> f64 {
    chances(&counting_rounds(maze), |index| offered(index % maze.rooms.len()))[0]
}
