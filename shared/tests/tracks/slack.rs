//! Whether a player who holds right gets through, however each of their jumps is mistimed.
//!
//! It is a game: from each landing the player aims at a tick, and an opponent moves the jump by up
//! to `slack` ticks either way. A press before the landing jumps on landing, as it does in the page.

use std::collections::HashMap;

use flagrush_shared::{
    keys::Keys,
    level::{PX, TILE},
    run::Run,
};

pub struct Mistimed<'a> {
    slack: usize,
    goal_x: i64,
    allowed: &'a dyn Fn(&Run) -> bool,
    known: HashMap<[i64; 8], bool>,
}

impl Mistimed<'_> {
    /// The goal is to stand at `goal_x` or beyond, or to finish, without a death.
    pub fn gets_through(
        run: &Run,
        goal_x: i64,
        slack: u32,
        allowed: &dyn Fn(&Run) -> bool,
    ) -> bool {
        let mut game = Mistimed {
            slack: slack as usize,
            goal_x,
            allowed,
            known: HashMap::new(),
        };
        game.wins_after(run.clone(), Keys::RIGHT)
    }

    fn has_won(&self, run: &Run) -> bool {
        run.time_ms().is_some() || run.racer().body.grounded && run.racer().body.x >= self.goal_x
    }

    fn wins_after(&mut self, mut run: Run, keys: Keys) -> bool {
        run.step(keys);
        while !can_jump(&run) && !is_out(&run) {
            run.step(Keys::RIGHT);
        }
        if self.has_won(&run) || is_out(&run) || !(self.allowed)(&run) {
            return self.has_won(&run);
        }
        let key = state_key(&run);
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        // A state that leads back to itself has got nowhere.
        self.known.insert(key, false);
        let wins = self.wins_from_landing(run);
        self.known.insert(key, wins);
        wins
    }

    fn wins_from_landing(&mut self, mut run: Run) -> bool {
        let (mut chances, mut ticks_at_wall) = (Vec::new(), 0);
        while can_jump(&run) && !is_out(&run) && ticks_at_wall <= 2 * self.slack {
            chances.push(run.clone());
            run.step(Keys::RIGHT);
            ticks_at_wall += usize::from(run.racer().body.vx == 0);
            if self.has_won(&run) {
                return true;
            }
        }
        if !can_jump(&run) && !is_out(&run) && self.wins_after(run, Keys::RIGHT) {
            return true;
        }
        let mut window = 0;
        for chance in chances.into_iter().rev() {
            let wins = self.wins_after(chance, Keys::RIGHT | Keys::JUMP);
            window = if wins { window + 1 } else { 0 };
            if window > 2 * self.slack {
                return true;
            }
        }
        window > self.slack
    }
}

fn is_out(run: &Run) -> bool {
    run.is_over() || run.racer().is_dead()
}

fn can_jump(run: &Run) -> bool {
    run.racer().body.grounded || run.racer().has_air_jump && !run.held().has(Keys::JUMP)
}

/// States within 2 px of each other count as one, and so do those of nearby creatures within 8 px.
fn state_key(run: &Run) -> [i64; 8] {
    let (racer, body) = (run.racer(), run.racer().body);
    let creatures = (run.actors().iter())
        .filter(|it| it.kind.is_foe() && (-TILE..8 * TILE).contains(&(it.body.x - body.x)))
        .map(|it| it.body.x / (8 * PX) * 64 + it.body.y / (8 * PX));
    [
        body.x / (2 * PX),
        body.y / (2 * PX),
        body.vx / (PX / 2),
        body.vy / PX,
        i64::from(racer.boost_ticks / 4),
        i64::from(racer.mud_ticks / 4),
        i64::from(run.coins().min(20)),
        creatures.sum(),
    ]
}
