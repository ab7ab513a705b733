//! Coming, going, idling and coming back.

use flagrush_shared::{
    keys::Tape,
    protocol::{
        Feat, Phase, Presence, Refusal, Request,
        time::{MILLISECOND, SECOND},
    },
    room::limits::{ABSENCE, IDLE, MAX_BOTS, MAX_MEMBERS, PATIENCE, SEAT_KEPT},
    search::Strength,
};

use super::{
    page::{FRAME, Net},
    world::{World, dash, offline},
};

fn lobby(pages: usize, levels: &[&str]) -> World {
    let mut world = World::new(7, &vec![Net::steady(60); pages]);
    world.choose(levels, false);
    world
}

#[test]
fn the_same_player_takes_the_seat_over_at_once() {
    let mut world = lobby(2, &["dash"]);
    let second_tab = world.arrive(1, Net::steady(60));
    assert_eq!(world.pages[second_tab].seat(), world.pages[1].seat());
    world.run_for(20 * SECOND);
    assert_eq!(world.room.view().members.len(), 2);
    // The displaced tab does not fight back.
    assert_eq!(world.pages[1].session.refusal, Some(Refusal::Displaced));
    assert_eq!(world.pages[second_tab].session.refusal, None);
}

#[test]
fn a_reload_returns_to_the_race_in_progress() {
    let mut world = lobby(2, &["dash"]);
    world.start(&[dash(0), dash(0)]);
    world.await_tick(1, 70);
    let old = world.close(1);
    world.run_for(SECOND);
    world.arrive(1, old.net);
    world.pages[1].script = dash(0);
    assert!(world.pages[1].own().run().progress_permille() > 250);

    let feat = world.results()[1].feat;
    assert_eq!(
        feat,
        Feat::Finished {
            time_ms: world.pages[1].finishes[0]
        }
    );
    // The page has the whole tape again, so what it posts is the run that the room stored.
    assert_eq!(world.pages[1].own().tape(), Some(&world.stored[1].1.tape));
    assert_eq!(feat, offline("dash", &world.stored[1].1.tape));
}

#[test]
fn a_minute_offline_keeps_the_seat_and_the_points_and_holds_nobody_up() {
    let mut world = lobby(2, &["dash"; 12]);
    world.start(&[dash(5), dash(0)]);
    world.results();
    let seat = world.pages[1].seat();
    world.pages[1].script = Tape::default();
    world
        .room
        .disconnect(world.pages[1].link.unwrap(), world.now);
    world.cut(1, 60 * SECOND);
    world.run_for(62 * SECOND);
    let me = world.pages[1].session.me().unwrap();
    assert_eq!(
        (me.seat, me.points, me.presence),
        (seat, 15, Presence::Here)
    );
    assert!(world.room.view().round >= 2);
    assert_eq!(world.pages[1].field().info, world.pages[0].field().info);
}

#[test]
fn two_minutes_without_frames_keep_the_seat_and_are_made_up_at_once() {
    let mut world = World::new(8, &[Net::steady(60); 2]);
    world.choose(&["dash"], true);
    world.start(&[dash(0), Tape::default()]);
    world.await_tick(1, 10);
    world.pages[1].frame_interval = 120 * SECOND;
    world.run_for(SECOND);
    world.pages[1].frame_interval = FRAME;
    world.run_for(120 * SECOND);
    let (host, hidden) = (&world.pages[0], &world.pages[1]);
    assert!(hidden.own().tick().abs_diff(host.own().tick()) <= 1);
    assert!(host.own().tick() - hidden.field().rivals[0].replica.lane().tick() < 15);
    assert_eq!(
        (
            hidden.session.corrections,
            hidden.session.view.members.len()
        ),
        (0, 2)
    );
}

#[test]
fn the_room_goes_on_when_its_host_leaves_or_vanishes_in_any_phase() {
    for phase in [Phase::Lobby, Phase::Racing, Phase::Results] {
        for says_goodbye in [true, false] {
            let mut world = lobby(3, &["dash", "dash"]);
            if phase != Phase::Lobby {
                world.start(&[dash(0), dash(1), dash(2)]);
                world.await_phase(phase);
            }
            if says_goodbye {
                world.ask(0, Request::Leave);
                world.pages.remove(0);
            } else {
                world.close(0);
            }
            if phase == Phase::Lobby {
                world.start(&[dash(1), dash(2)]);
            }
            world.run_until(|world| world.room.view().is_last_round());
            world.await_phase(Phase::Racing);
            assert_eq!(world.places(), [1, 2], "{phase:?}");
            assert!(world.pages[0].session.is_host(), "{phase:?}");
        }
    }
}

#[test]
fn a_reloading_host_stays_the_host() {
    let mut world = lobby(2, &["dash"]);
    let host = world.close(0);
    world.run_for(ABSENCE / 2);
    let back = world.arrive(0, host.net);
    assert!(world.pages[back].session.is_host());
}

#[test]
fn an_idle_host_holds_up_no_phase_for_long() {
    let mut world = lobby(2, &["dash"]);
    world.pages[1].script = dash(0);
    for _ in 0..2 {
        world.ask(1, Request::Ready(true));
        world.run_for(PATIENCE - 2 * SECOND);
        assert!(world.pages[0].session.view.deadline.is_some());
        world.await_phase(Phase::Racing);
        let results = world.results();
        assert_eq!(
            (results[0].feat, results[0].points),
            (Feat::Stopped { permille: 0 }, 0)
        );
    }
}

#[test]
fn a_busy_host_is_not_rushed_and_can_start_without_a_dawdler() {
    let mut world = lobby(3, &["dash"]);
    world.ask(1, Request::Ready(true));
    for _ in 0..3 {
        world.run_for(PATIENCE / 2);
        world.choose(&["dash"], false);
    }
    assert_eq!(world.room.view().phase, Phase::Lobby);
    world.ask(0, Request::Start);
    assert_eq!(world.pages[2].session.view.phase, Phase::Racing);
}

#[test]
fn the_kicked_and_the_locked_out_are_told_why() {
    let mut world = lobby(3, &["dash"]);
    world.ask(0, Request::Kick(world.pages[1].seat()));
    let again = world.arrive(1, Net::steady(0));
    world.ask(0, Request::Lock(true));
    let stranger = world.arrive(9, Net::steady(0));
    let member = world.arrive(2, Net::steady(0));
    let refusals = [1, again, stranger, member].map(|index| world.pages[index].session.refusal);
    assert_eq!(
        refusals,
        [
            Some(Refusal::Kicked),
            Some(Refusal::Kicked),
            Some(Refusal::Locked),
            None
        ]
    );
}

#[test]
fn a_full_room_races_after_its_bots_have_made_way() {
    let mut world = lobby(1, &["dash"]);
    for _ in 0..=MAX_BOTS {
        world.ask(0, Request::AddBot(Strength::Easy));
    }
    assert_eq!(world.room.view().members.len(), 1 + MAX_BOTS);
    for player in 1..=MAX_MEMBERS as u8 {
        let index = world.arrive(player, Net::steady(0));
        world.pages[index].session.ignores_rivals = true;
    }
    assert_eq!(
        world.pages.pop().unwrap().session.refusal,
        Some(Refusal::Full)
    );
    world.start(&(0..MAX_MEMBERS as u32).map(dash).collect::<Vec<_>>());
    assert_eq!(world.places(), (1..=MAX_MEMBERS as u8).collect::<Vec<_>>());
    assert_eq!(world.pages[0].field().rivals.len(), MAX_MEMBERS - 1);
}

#[test]
fn a_room_is_deserted_once_its_seats_expire_or_nobody_plays() {
    let mut world = lobby(1, &["dash"]);
    world.close(0);
    world.run_for(SEAT_KEPT - 100 * MILLISECOND);
    assert!(!world.room.is_deserted());
    world.run_for(2 * SECOND);
    assert!(world.room.is_deserted());

    let mut world = lobby(1, &["dash"]);
    world.pages[0].frame_interval = SECOND;
    world.run_for(IDLE + 2 * SECOND);
    assert_eq!(world.pages[0].session.refusal, Some(Refusal::Idle));
    assert!(world.room.is_deserted());
}
