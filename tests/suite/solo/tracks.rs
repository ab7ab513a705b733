use flagrush_shared::course::Course;
use flagrush_shared::track::{Grade, TrackId};
use flagrush_tests::browser::Device;

use super::determinism::assert_agreement;
use super::helpers::visit;

#[tokio::test]
async fn the_wasm_and_the_server_make_the_same_tracks_and_routes() {
    let (browser, server) = visit(Device::DESKTOP, "").await;
    for (grade, seed) in Grade::ALL.into_iter().zip([0, 77, u32::MAX]) {
        let entry = TrackId { grade, seed }.entry();
        browser
            .goto(&server.url(&format!("#trial/{}", entry.id)))
            .await;
        let route = entry.route.expect("a route");
        assert_agreement(&browser, Course::Level(entry.level), &route).await;
        // The page's own route is the champion's ghost.
        browser.finish_outro().await;
        browser.wait_for_text("Champion's ghost +0.000").await;
    }
}
