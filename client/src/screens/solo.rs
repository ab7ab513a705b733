//! "Play solo": each world's campaign and time trials, and the endless modes.

use std::cell::Cell;
use std::rc::Rc;

use flagrush_shared::course::{Course, endless};
use flagrush_shared::level::{Area, Theme};
use flagrush_shared::run::Run;

use super::game::campaign;
use super::progress::{Progress, SavedCampaign};
use crate::app::{App, Playtest, Screen, Track};
use crate::draw::pictures::{self, Icon};
use crate::platform::http::escape;
use crate::records;
use crate::ui::{self, El, Slot, el};

/// The tabs that follow the worlds' own.
const ENDLESS: &str = "endless";
const EXTRA: &str = "extra";

struct Solo {
    app: &'static App,
    tab: Cell<usize>,
    body: Slot,
}

/// The address of the tab that has a level of `world`.
pub fn address(world: Option<u8>) -> String {
    world.map_or_else(|| format!("solo/{EXTRA}"), |world| format!("solo/{world}"))
}

pub fn open(app: &'static App, _head: &str, rest: &str) -> Rc<dyn Screen> {
    let tab = tabs(app).iter().position(|tab| tab.0 == rest).unwrap_or(0);
    Rc::new(Solo {
        app,
        tab: Cell::new(tab),
        body: Slot::default(),
    })
}

/// The address and the label of each tab.
fn tabs(app: &App) -> Vec<(String, String)> {
    let mut tabs: Vec<_> = app
        .catalog()
        .worlds()
        .map(|world| (world.to_string(), format!("World {world}")))
        .collect();
    tabs.push((ENDLESS.into(), "Endless".into()));
    if app.tracks().iter().any(|track| track.world.is_none()) {
        tabs.push((EXTRA.into(), "Extra".into()));
    }
    tabs
}

impl Screen for Solo {
    fn view(self: Rc<Self>) -> El {
        let page = ui::page("Play solo", "", vec![self.body.el()]).class("wide solo");
        let page = page.child(el("footer", "").child(records::notice(self.app)));
        self.render();
        page
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu("solo")
    }

    fn server_changed(self: Rc<Self>) {
        self.render();
    }
}

impl Solo {
    fn render(self: Rc<Self>) {
        let (app, tabs) = (self.app, tabs(self.app));
        let content = match tabs[self.tab.get()].0.as_str() {
            ENDLESS => endless_cards(app),
            EXTRA => trial_cards(app, None),
            _ => {
                let world = self.tab.get() as u8 + 1;
                el("div", "slot")
                    .child(campaign_box(app, world))
                    .child(trial_cards(app, Some(world)))
            }
        };
        let labels: Vec<&str> = tabs.iter().map(|tab| tab.1.as_str()).collect();
        let solo = self.clone();
        let chooser = ui::tabs(&labels, self.tab.get(), move |tab| {
            app.set_address(&format!("solo/{}", self::tabs(app)[tab].0));
            solo.tab.set(tab);
            solo.clone().render();
        });
        self.body
            .set(el("div", "stack").child(chooser).child(content));
    }
}

fn campaign_box(app: &'static App, world: u8) -> El {
    let progress = Progress::load(app);
    let saved = SavedCampaign::load(app, world);
    let mut levels = el("div", "row")
        .attr("role", "group")
        .label("Start from a level");
    for (index, track) in app.catalog().world(world).enumerate() {
        let is_open = index == 0 || progress.is_unlocked(&track.id);
        let id = track.id.clone();
        let start =
            ui::button(&track.id, move || campaign::ask_to_start(app, world, &id)).class("small");
        levels = levels.child(
            start
                .flag("disabled", !is_open)
                .maybe((!is_open).then(|| ui::icon(Icon::Lock))),
        );
    }
    let first = app
        .catalog()
        .world(world)
        .next()
        .map(|track| track.id.clone())
        .unwrap_or_default();
    let start = match &saved {
        Some(saved) => ui::link(&format!("Continue at {}", saved.level), &saved.level),
        None => ui::link("Start campaign", &first),
    };
    let summary = match records::best(
        app,
        &Course::World(
            app.catalog()
                .world(world)
                .map(|track| track.level.clone())
                .collect(),
        ),
    ) {
        None => "Every level in turn, on three lives.".into(),
        Some(best) => format!("Best score: {best}"),
    };
    let loss = (saved.is_none() && SavedCampaign::exists(app, world)).then(|| {
        ui::note("These levels have changed, so your saved campaign cannot go on.").class("bad")
    });
    let about = ui::stack(vec![
        ui::heading(campaign::world_name(world)),
        ui::note(&summary),
    ])
    .maybe(loss)
    .child(levels);
    el("div", "campaign")
        .child(about)
        .child(start.class("primary").focused())
}

fn card(address: &str, picture: El, title: El, details: Vec<El>) -> El {
    ui::link("", address)
        .class("card")
        .child(picture)
        .child(el("span", "card-text").child(title).children(details))
}

fn trial_card(app: &App, track: &Track) -> El {
    let picture =
        el("span", "card-picture").child(ui::picture(pictures::thumbnail(track.level.main()), ""));
    let picture = picture
        .maybe(track.world.map(|_| el("span", "outlined").text(&track.id)))
        .maybe(records::medal_badge(app, track));
    let best = records::best(app, &Course::Level(track.level.clone())).map_or_else(
        || ui::note("No time yet"),
        |best| el("span", "gold").text(&ui::time(best)),
    );
    let details = [Some(best), records::next_medal_line(app, track)]
        .into_iter()
        .flatten()
        .collect();
    let name = if track.level.name.is_empty() {
        &track.id
    } else {
        &track.level.name
    };
    card(
        &format!("trial/{}", escape(&track.id)),
        picture,
        ui::name(name),
        details,
    )
}

fn trial_cards(app: &App, world: Option<u8>) -> El {
    let cards = app
        .tracks()
        .iter()
        .filter(|track| track.world == world)
        .map(|track| trial_card(app, track))
        .collect();
    el("div", "slot")
        .child(ui::heading("Time trial"))
        .child(el("div", "cards").children(cards))
}

fn endless_card(app: &App, address: &str, title: &str, about: &str, seed: u32, theme: Theme) -> El {
    let run = Run::new(Course::Endless(seed));
    let best = records::best(app, run.course())
        .map(|best| el("span", "gold").text(&format!("Best {best}")));
    let details = el("span", "slot").child(ui::note(about)).maybe(best);
    card(
        address,
        el("span", "card-picture").child(view_of(run.area(), theme)),
        el("span", "").text(title),
        vec![details],
    )
}

fn endless_cards(app: &App) -> El {
    let (random, daily) = (endless::random_seed(0), records::today());
    el("div", "cards large").children(vec![
        endless_card(
            app,
            "endless",
            "Endless run",
            "A new course each time. How far can you get?",
            random,
            Theme::Overworld,
        )
        .focused(),
        endless_card(
            app,
            "daily",
            "Daily run",
            "One course for everyone today, with its own board.",
            daily,
            Theme::Dusk,
        ),
    ])
}

/// A picture of an area as it would look in `theme`.
pub fn view_of(area: &Area, theme: Theme) -> El {
    let mut area = area.clone();
    area.theme = theme;
    ui::picture(pictures::thumbnail(&area), "land")
}
