//! A room and its pages, moved on a millisecond at a time. One seed reproduces everything.

use std::sync::{Arc, LazyLock};

use flagrush_shared::{
    codec,
    keys::{Keys, Tape},
    level::{Catalog, Entry, Level},
    prediction::Session,
    protocol::{
        Feat, Hello, Intent, Phase, Pick, Request, Verdict,
        time::{MILLISECOND, Micros, SECOND},
    },
    room::{LinkId, Output, PlayerId, Room},
    run::{Recording, Run},
};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::page::{Net, Packet, Page};

/// The built-in levels, which are all that a page has.
static BUILT_IN: LazyLock<Arc<Catalog>> = LazyLock::new(|| Arc::new(Catalog::built_in()));
/// The room's also has `dash`: flat, and about three seconds long.
static WITH_DASH: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    let (sky, ground) = (".".repeat(30) + "\n", "#".repeat(30) + "\n");
    let text = format!(
        "name: Dash\n\n{}.S{}|.\n{}",
        sky.repeat(12),
        ".".repeat(26),
        ground.repeat(2)
    );
    let mut catalog = Catalog::built_in();
    catalog.add("dash", Arc::new(Level::parse(&text).unwrap()), None);
    Arc::new(catalog)
});

pub fn entry(id: &str) -> &'static Entry {
    WITH_DASH.get(id).unwrap()
}

/// The level's best route.
pub fn route(id: &str) -> Tape {
    entry(id).route.clone().unwrap()
}

/// Stands for `wait` ticks, and then runs right.
pub fn dash(wait: u32) -> Tape {
    let mut tape = Tape::default();
    tape.hold(Keys::NONE, wait);
    tape.hold(Keys::RIGHT, 600);
    tape
}

/// What the keys do with no network at all.
pub fn offline(id: &str, tape: &Tape) -> Feat {
    let mut run = Run::race(entry(id).level.clone());
    tape.iter().for_each(|keys| run.step(keys));
    Feat::Finished {
        time_ms: run.time_ms().expect("the keys finish"),
    }
}

pub struct World {
    pub now: Micros,
    pub room: Room,
    pub pages: Vec<Page>,
    /// What the room has handed over to be stored.
    pub stored: Vec<(PlayerId, Recording)>,
    pub random: Pcg32,
    seed: u64,
    links_made: u32,
}

impl World {
    /// A lobby with a seated page for each net. The first is the host.
    pub fn new(seed: u64, nets: &[Net]) -> World {
        let mut world = World {
            now: 0,
            room: Room::new(WITH_DASH.clone(), seed),
            pages: Vec::new(),
            stored: Vec::new(),
            random: Pcg32::seed_from_u64(seed),
            seed,
            links_made: 0,
        };
        for &net in nets {
            world.arrive(world.pages.len() as u8, net);
        }
        world
    }

    /// Opens a page, and returns its index once it is seated or refused.
    pub fn arrive(&mut self, player: u8, net: Net) -> usize {
        let session = Session::new(
            BUILT_IN.clone(),
            Intent::Join,
            String::new(),
            format!("P{player}"),
            player,
        );
        self.pages.push(Page::new(
            session,
            player,
            net,
            Pcg32::from_rng(&mut self.random),
            self.now,
        ));
        let index = self.pages.len() - 1;
        self.run_until(|world| {
            let session = &world.pages[index].session;
            session.seat.is_some() || session.refusal.is_some()
        });
        index
    }

    /// Closes a page as a browser does, with no goodbye.
    pub fn close(&mut self, index: usize) -> Page {
        let page = self.pages.remove(index);
        self.room.disconnect(page.link.unwrap(), self.now);
        page
    }

    /// Breaks a page's socket, of which the room hears nothing, and lets none open for a while.
    pub fn cut(&mut self, index: usize, outage: Micros) {
        let page = &mut self.pages[index];
        page.drop_socket();
        page.session.closed(None, page.local(self.now));
        page.offline_until = self.now + outage;
    }

    pub fn stall(&mut self, index: usize, length: Micros) {
        self.pages[index].stalled_until = self.now + length;
    }

    /// Sends a request, and waits until every page can have heard what came of it.
    pub fn ask(&mut self, index: usize, request: Request) {
        self.pages[index].session.ask(request);
        self.run_for(800 * MILLISECOND);
    }

    /// Hands the room a request behind the page's back, and keeps any direct answer from it.
    pub fn forge(&mut self, index: usize, request: Request) {
        self.room
            .receive(self.pages[index].link.unwrap(), request, self.now);
        for output in self.room.take_outputs() {
            if !matches!(output, Output::Send { .. }) {
                self.carry_out(output);
            }
        }
    }

    pub fn choose(&mut self, ids: &[&str], time_attack: bool) {
        let pick = |&id: &&str| {
            if id == "endless" {
                Pick::Endless
            } else {
                Pick::Level(id.into())
            }
        };
        self.ask(
            0,
            Request::Choose {
                picks: ids.iter().map(pick).collect(),
                time_attack,
            },
        );
    }

    /// Has everyone press Ready and, in the race, these keys. Returns during the countdown.
    pub fn start(&mut self, scripts: &[Tape]) {
        for (page, script) in self.pages.iter_mut().zip(scripts) {
            page.script = script.clone();
            page.session.ask(Request::Ready(true));
        }
        self.await_phase(Phase::Racing);
    }

    pub fn await_phase(&mut self, phase: Phase) {
        self.run_until(|world| {
            let mut seated = world
                .pages
                .iter()
                .filter(|page| page.session.refusal.is_none());
            seated.all(|page| page.session.view.phase == phase)
        });
    }

    pub fn await_tick(&mut self, index: usize, tick: u32) {
        self.run_until(|world| world.pages[index].own().tick() >= tick);
    }

    /// The verdict on each page's racer, after checking that all pages have the same results.
    pub fn results(&mut self) -> Vec<Verdict> {
        self.await_phase(Phase::Results);
        let seen_by = |page: &Page| -> Vec<_> {
            let members = page.session.view.members.iter();
            members
                .map(|member| (page.field().verdict(member.seat), member.points))
                .collect()
        };
        for page in &self.pages {
            assert_eq!(seen_by(page), seen_by(&self.pages[0]), "seed {}", self.seed);
        }
        self.pages
            .iter()
            .filter_map(|page| page.field().verdict(page.seat()))
            .collect()
    }

    pub fn places(&mut self) -> Vec<u8> {
        self.results()
            .iter()
            .map(|verdict| verdict.place.unwrap())
            .collect()
    }

    pub fn run_for(&mut self, span: Micros) {
        let end = self.now + span;
        while self.now < end {
            self.step(&mut |_, _| {});
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, done: impl Fn(&World) -> bool) {
        let deadline = self.now + 200 * SECOND;
        while !done(self) {
            assert!(
                self.now < deadline,
                "seed {}: stuck at {:?}",
                self.seed,
                self.room.view()
            );
            self.step(&mut |_, _| {});
        }
    }

    /// `on_frame` sees each page just after it has had a screen frame.
    pub fn step(&mut self, on_frame: &mut dyn FnMut(&Page, Micros)) {
        self.now += MILLISECOND;
        for page in &mut self.pages {
            self.links_made += 1;
            if page.run(self.now, LinkId(self.links_made)) {
                on_frame(page, self.now);
            }
            while let (Some(link), Some(packet)) = (page.link, page.take_arrived(self.now)) {
                match packet {
                    Packet::Hello(bytes) => self.room.join(
                        link,
                        PlayerId([page.player; 32]),
                        Hello::decode(&bytes).unwrap(),
                        self.now,
                    ),
                    Packet::Message(bytes) => {
                        self.room
                            .receive(link, codec::decode(&bytes).unwrap(), self.now)
                    }
                    Packet::Opened | Packet::Closed(_) => unreachable!("these only go down"),
                }
            }
        }
        if self.now >= self.room.next_wake() {
            self.room.advance(self.now);
        }
        for output in self.room.take_outputs() {
            self.carry_out(output);
        }
    }

    fn carry_out(&mut self, output: Output) {
        let pages = self.pages.iter_mut();
        match output {
            Output::Send { to, frame } => {
                let bytes = codec::encode(&frame);
                for page in pages.filter(|page| page.link.is_some_and(|link| to.contains(&link))) {
                    page.send_down(Packet::Message(bytes.clone()), self.now);
                }
            }
            Output::Close { link, refusal } => {
                for page in pages.filter(|page| page.link == Some(link)) {
                    page.send_down(Packet::Closed(refusal), self.now);
                }
            }
            Output::Finish {
                player, recording, ..
            } => self.stored.push((player, recording)),
        }
    }
}
