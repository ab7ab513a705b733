//! The vote between the races of an open-ended evening.

use flagrush_shared::level::Catalog;
use flagrush_shared::prediction::Session;
use flagrush_shared::protocol::{ClientMessage, Round};

use super::cards::card;
use super::options::CourseOption;
use crate::screens::room::actions::ActionQueue;
use crate::ui::{El, Label, Live, el};

const TITLE: &str = "Vote for the next course";

/// The cards are drawn once for each ballot, since their pictures take a moment to paint.
#[derive(Default)]
pub struct BallotView {
    cards: Live<Vec<Round>>,
    tallies: Vec<(web_sys::HtmlElement, Label)>,
}

impl BallotView {
    pub fn el(&self) -> El {
        self.cards.el()
    }

    pub fn refresh(&mut self, session: &Session, catalog: &Catalog, actions: &ActionQueue) {
        let (view, tallies) = (&session.view, &mut self.tallies);
        let ballot = (!view.ballot.is_empty()).then(|| view.ballot.clone());
        self.cards.show_some(ballot, |ballot| {
            tallies.clear();
            let button = |(index, round): (u8, &Round)| {
                let option = CourseOption::single(round.choice.clone(), &round.name, "");
                let (button, tally) = (
                    actions.send_button("", ClientMessage::Vote(index)),
                    Label::new("votes"),
                );
                let button = card(button, catalog, &option).child(tally.el());
                tallies.push((button.node(), tally));
                button
            };
            let cards = el("div", "ballot")
                .attr("role", "group")
                .label(TITLE)
                .child(el("p", "note").text(TITLE));
            cards.children((0..).zip(ballot).map(button).collect())
        });
        for (index, (button, tally)) in (0..).zip(tallies) {
            tally.set(
                &match view.seated().filter(|it| it.vote == Some(index)).count() {
                    0 => String::new(),
                    1 => "1 vote".into(),
                    votes => format!("{votes} votes"),
                },
            );
            let is_own = session.me().is_some_and(|me| me.vote == Some(index));
            let _ = button.set_attribute("aria-pressed", if is_own { "true" } else { "false" });
        }
    }
}
