//! Gives everyone an award that is true of their cup.

use serde::{Deserialize, Serialize};

use crate::protocol::{Award, AwardKind};

/// A win over a rival by more than this is no close call.
const CLOSE_CALL_MS: u32 = 500;

/// What one racer has done in this cup.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CupStats {
    pub races: u32,
    pub finishes: u32,
    pub wins: u32,
    pub fastest_times: u32,
    pub best_place: Option<u8>,
    /// The lowest that they have been in the standings, and where they are now.
    pub lowest_standing: u32,
    pub standing: u32,
    /// The least by which they have beaten the next racer to the line.
    pub closest_ms: Option<u32>,
    pub coins: u32,
    pub deaths: u32,
    pub bubbles: u32,
    pub columns: u32,
}

impl CupStats {
    /// The figure for an award, if it is worth one.
    fn figure(&self, kind: AwardKind) -> Option<u32> {
        let has_every_flag = self.finishes == self.races;
        let figure = match kind {
            AwardKind::MostWins => self.wins,
            AwardKind::Fastest => self.fastest_times,
            AwardKind::Comeback => self.lowest_standing - self.standing,
            AwardKind::ClosestCall => self.closest_ms.filter(|&ms| ms <= CLOSE_CALL_MS)?,
            AwardKind::MostCoins | AwardKind::Coins => self.coins,
            AwardKind::MostFalls => self.deaths,
            AwardKind::MostBubbles => self.bubbles,
            AwardKind::Flawless => self.races * u32::from(has_every_flag && self.deaths == 0),
            AwardKind::Podium => self.best_place.filter(|&place| place <= 3)?.into(),
            AwardKind::EveryFlag => self.races * u32::from(has_every_flag),
            AwardKind::Columns => return Some(self.columns),
        };
        (figure > 0).then_some(figure)
    }
}

/// One for each racer. A record goes to one racer at most, and only if nobody has a better.
pub fn awards(all: &[&CupStats]) -> Vec<Award> {
    use AwardKind::*;
    let mut awards = vec![None; all.len()];
    for kind in [
        MostWins,
        Fastest,
        Comeback,
        ClosestCall,
        MostCoins,
        MostFalls,
        MostBubbles,
    ] {
        let figures = all.iter().filter_map(|stats| stats.figure(kind));
        let record = if kind == ClosestCall {
            figures.min()
        } else {
            figures.max()
        };
        let holder = (awards.iter_mut().zip(all))
            .find(|(award, stats)| award.is_none() && stats.figure(kind) == record);
        if let (Some((award, _)), Some(figure)) = (holder, record) {
            *award = Some(Award { kind, figure });
        }
    }
    let personal = |stats: &CupStats| {
        let mut kinds = [Flawless, Podium, EveryFlag, Coins].into_iter();
        let award = kinds.find_map(|kind| {
            Some(Award {
                kind,
                figure: stats.figure(kind)?,
            })
        });
        award.unwrap_or(Award {
            kind: Columns,
            figure: stats.columns,
        })
    };
    (awards.into_iter().zip(all))
        .map(|(award, stats)| award.unwrap_or_else(|| personal(stats)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_is_not_passed_down_to_the_second_best() {
        let stats = |wins, coins| CupStats {
            races: 5,
            wins,
            coins,
            columns: 70,
            ..CupStats::default()
        };
        let awards = awards(&[&stats(4, 50), &stats(1, 40), &stats(0, 0)]);
        let expected = [
            (AwardKind::MostWins, 4),
            (AwardKind::Coins, 40),
            (AwardKind::Columns, 70),
        ];
        assert_eq!(
            awards,
            expected.map(|(kind, figure)| Award { kind, figure })
        );
    }
}
