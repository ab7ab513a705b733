//! Moves the session on, and acts on what it notices.

use std::rc::Rc;

use flagrush_shared::keys::{Keys, Tape};
use flagrush_shared::prediction::Notice;
use flagrush_shared::run::Run;

use super::{HIDDEN_PUMP_MS, RoomScreen};
use crate::audio::Cue;
use crate::platform::{self, socket::SocketEvent};
use crate::{play, records, ui};

const EMOTE_MS: f64 = 2500.0;

impl RoomScreen {
    pub(super) fn pump(self: &Rc<Self>, now_ms: f64) {
        self.pumped_ms.set(now_ms);
        let (mut session, mut wire) = (self.session.borrow_mut(), self.wire.borrow_mut());
        wire.run_room(&mut session, now_ms, ui::is_dialog_open());
        let now = wire.time(now_ms);
        if session.wants_socket(now) {
            let screen = Rc::downgrade(self);
            wire.connect(
                &mut session,
                Rc::new(move |event| _ = screen.upgrade().map(|screen| screen.hear(event))),
            );
        }
        for request in self.asked.take() {
            session.ask(request);
        }
        if session
            .field
            .as_ref()
            .is_some_and(|field| field.since_go < 0)
        {
            self.app.input.forget_taps();
        }
        let steers = self.steers(&session) && !ui::is_dialog_open();
        session.update(now, &mut |run| {
            if steers {
                play::keys(self.app, run)
            } else {
                Keys::NONE
            }
        });
        wire.flush(&mut session);

        let notices = std::mem::take(&mut session.notices);
        drop((session, wire));
        for notice in notices {
            self.act_on(notice, now_ms);
        }
        if self
            .emotes
            .borrow()
            .first()
            .is_some_and(|&(_, _, until_ms)| now_ms >= until_ms)
        {
            self.emotes.borrow_mut().remove(0);
            self.note_change();
        }
    }

    pub(super) fn pump_if_hidden(self: &Rc<Self>) {
        let now_ms = platform::now_ms();
        if self.code.is_some() && now_ms - self.pumped_ms.get() > f64::from(HIDDEN_PUMP_MS) {
            self.pump(now_ms);
            self.session.borrow_mut().events.clear();
        }
    }

    fn hear(self: &Rc<Self>, event: SocketEvent) {
        let is_closed = matches!(event, SocketEvent::Closed { .. });
        self.wire
            .borrow_mut()
            .hear(&mut self.session.borrow_mut(), event);
        if is_closed && self.app.link().excuse().is_none() {
            self.app.probe_server();
        }
        // Browsers slow a hidden tab's timers down, but not its socket.
        self.pump_if_hidden();
    }

    fn act_on(self: &Rc<Self>, notice: Notice, now_ms: f64) {
        match notice {
            Notice::Changed => self.note_change(),
            Notice::NewRace => {
                self.receipt.take();
                self.is_warming_up.set(false);
                self.app.cut();
                if let Some(code) = self.code {
                    self.app.set_address(&format!("room/{}", code.as_str()));
                }
            }
            Notice::Emote { seat, emote } => {
                self.emotes
                    .borrow_mut()
                    .push((seat, emote, now_ms + EMOTE_MS));
                self.app.audio.cue(Cue::Emote);
                self.note_change();
            }
            Notice::Arrival => self.app.audio.cue(Cue::Join),
            Notice::Finished { run, tape } => self.submit(&run, &tape),
        }
    }

    fn submit(&self, run: &Run, tape: &Tape) {
        let session = self.session.borrow();
        let level = session
            .field
            .as_ref()
            .map_or("", |field| field.info.venue.level_id());
        let submit = if self.code.is_some() {
            records::submit_live
        } else {
            records::submit
        };
        self.receipt
            .replace(Some(submit(self.app, level, run, tape)));
        self.note_change();
    }

    pub(super) fn note_change(&self) {
        self.changes.set(self.changes.get().wrapping_add(1));
        self.next_refresh_ms.set(0.0);
    }
}
