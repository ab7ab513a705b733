//! The solo menu's screen.

use std::cell::RefCell;
use std::rc::Rc;

use flagrush_shared::track::TrackId;

use super::cards::{campaign_box, endless_cards, trial_card};
use super::tabs::{SoloTab, TabContent};
use crate::app::App;
use crate::navigation::{Playtest, Screen};
use crate::records::Records;
use crate::screens::game::campaign::CampaignStarter;
use crate::services::Api;
use crate::ui::{self, El, Live, el};
use crate::widgets;

#[derive(PartialEq)]
struct SoloMenu {
    tabs: Vec<SoloTab>,
    chosen: usize,
    content: TabContent,
}

struct SoloScreen {
    api: &'static Api,
    records: &'static Records,
    starter: CampaignStarter,
    /// What follows `solo/` in the address. Its tab may appear only once the server has answered.
    slug: RefCell<String>,
    body: Live<SoloMenu>,
}

pub fn open(app: &App, _head: &str, rest: &str) -> Rc<dyn Screen> {
    app.records.acknowledge_notice();
    Rc::new(SoloScreen {
        api: app.api,
        records: app.records,
        starter: CampaignStarter::new(app),
        slug: RefCell::new(rest.into()),
        body: Live::default(),
    })
}

impl Screen for SoloScreen {
    fn view(self: Rc<Self>) -> El {
        let mut page = ui::page("Play solo", "", vec![self.body.el()])
            .class("wide solo")
            .child(el("footer", "").child(widgets::posting_notice(self.records)));
        for changes in [
            &self.api.changes,
            self.records.changes,
            &self.starter.levels.changes,
        ] {
            let screen = self.clone();
            page = page.keep(changes.subscribe(move || screen.refresh()));
        }
        self.refresh();
        page
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu("solo")
    }
}

impl SoloScreen {
    fn refresh(self: &Rc<Self>) {
        let (catalog, storage) = (self.starter.levels.catalog(), self.starter.storage);
        let tabs = SoloTab::all(&catalog);
        let is_chosen = |tab: &SoloTab| tab.slug() == *self.slug.borrow();
        let chosen = tabs.iter().position(is_chosen).unwrap_or(0);
        let today = self.api.today();
        let menu = SoloMenu {
            content: TabContent::read(tabs[chosen], &catalog, self.records, storage, today),
            tabs,
            chosen,
        };
        self.body.show(menu, |menu| {
            ui::stack(vec![self.tab_bar(menu), self.content(&menu.content)]).class("solo-menu")
        });
    }

    fn tab_bar(self: &Rc<Self>, menu: &SoloMenu) -> El {
        let labels: Vec<String> = menu.tabs.iter().map(|tab| tab.label()).collect();
        let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
        let (screen, tabs) = (self.clone(), menu.tabs.clone());
        ui::tabs(&labels, menu.chosen, move |index| {
            let slug = tabs[index].slug();
            screen.starter.router.set_address(&format!("solo/{slug}"));
            screen.slug.replace(slug);
            screen.refresh();
        })
    }

    fn tracks(self: &Rc<Self>, tracks: &[(TrackId, Option<u32>)]) -> El {
        let card = |&(track, _): &(TrackId, _)| widgets::track_card(self.records, track).focused();
        let screen = self.clone();
        let shuffle = ui::button("Other tracks", move || {
            widgets::shuffle_tracks();
            screen.refresh();
        });
        let about = ui::note("Half a minute each, and new ones without end.");
        el("div", "slot").children(vec![
            el("div", "cards tracks").children(tracks.iter().map(card).collect()),
            ui::row(vec![about.class("grow"), shuffle]),
        ])
    }

    fn content(self: &Rc<Self>, content: &TabContent) -> El {
        let (campaign, times) = match content {
            TabContent::Endless(courses) => return endless_cards(*courses),
            TabContent::Tracks(tracks) => return self.tracks(tracks),
            TabContent::Levels(campaign, times) => (campaign.as_ref(), times),
        };
        let catalog = self.starter.levels.catalog();
        let card = |(id, best_ms): &(String, Option<u32>)| {
            Some(trial_card(self.records, catalog.get(id)?, *best_ms))
        };
        el("div", "slot")
            .maybe(campaign.map(|summary| campaign_box(self.starter, summary)))
            .child(ui::heading("Time trial"))
            .child(el("div", "cards").children(times.iter().filter_map(card).collect()))
    }
}
