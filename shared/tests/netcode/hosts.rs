//! Who hosts, and what a host's absence does and does not start.

use flagrush_shared::{
    protocol::{ClientMessage, Phase, SeatId, time::SECOND},
    room::limits::{ABSENCE, LONG_ABSENCE},
};

use super::{
    page::Net,
    world::{World, dash},
};

#[test]
fn a_reloading_host_stays_the_host() {
    let mut world = World::lobby(2, &["dash"]);
    let host = world.close(0);
    world.run_for(ABSENCE / 2);
    assert!(!world.pages[0].session.is_host());
    let back = world.arrive(0, host.net);
    assert!(world.pages[back].session.is_host());
}

#[test]
fn a_friend_hosts_only_until_the_opener_is_back_and_cannot_shut_them_out() {
    for absence in [9 * SECOND, 200 * SECOND] {
        let mut world = World::lobby(1, &["dash"]);
        world.close(0);
        world.run_for(9 * SECOND);
        let friend = world.arrive(1, Net::steady(60));
        assert!(world.pages[friend].session.is_host());
        world.send(friend, ClientMessage::Lock(true));
        world.send(friend, ClientMessage::Kick(SeatId::OPENER));
        world.run_for(absence);

        let opener = world.arrive(0, Net::steady(60));
        world.run_for(SECOND);
        assert_eq!(world.pages[opener].session.refusal, None);
        let hosts = [friend, opener].map(|index| world.pages[index].session.is_host());
        assert_eq!(hosts, [false, true]);
    }
}

#[test]
fn a_brief_absence_starts_nothing() {
    for is_absentee_ready in [false, true] {
        let mut world = World::lobby(2, &["dash"]);
        world.send(0, ClientMessage::Ready(is_absentee_ready));
        let host = world.close(0);
        world.send(0, ClientMessage::Ready(true));
        world.run_for(LONG_ABSENCE - 10 * SECOND);
        assert_eq!(world.room.view().phase, Phase::Lobby);

        let back = world.arrive(0, host.net);
        world.run_for(SECOND);
        assert_eq!(world.room.view().phase == Phase::Racing, is_absentee_ready);
        assert!(world.pages[back].session.is_host());
    }
}

#[test]
fn a_cup_goes_on_with_its_points_through_ten_minutes_without_its_host() {
    let mut world = World::lobby(2, &["dash"; 16]);
    world.start(&[dash(0), dash(5)]);
    world.results();
    let (host, gone_at) = (world.close(0), world.now);
    // Dawdling makes each race last most of a minute.
    world.pages[0].script = dash(2000);
    world.run_for(600 * SECOND);
    // The host returns as a pause begins, in good time for the next race.
    world.await_phase(Phase::Racing);
    world.await_phase(Phase::Results);
    let races = u16::from(world.room.view().round);
    assert!((10..15).contains(&races) && world.now >= gone_at + 600 * SECOND);

    let back = world.arrive(0, host.net);
    assert!(world.pages[back].session.is_host());
    assert_eq!(world.points(), [15, 12 + 15 * races]);
    world.start(&[dash(5), dash(0)]);
    assert_eq!(world.places(), [2, 1]);
    assert_eq!(world.points()[0], 30);
}

#[test]
fn a_cup_stands_still_while_nobody_is_there() {
    let mut world = World::lobby(1, &["dash"; 3]);
    world.start(&[dash(0)]);
    world.results();
    let host = world.close(0);
    world.run_for(600 * SECOND);
    assert!(world.room.next_wake() > world.now);
    world.arrive(0, host.net);
    world.run_for(5 * SECOND);
    let view = world.room.view();
    assert_eq!((view.phase, view.round), (Phase::Results, 0));
    assert_eq!(world.points(), [15]);
}
