//! Tapes, and keys files as people save them.

use flagrush_shared::{
    codec,
    course::{Course, Mode},
    keys::{Keys, KeysProblem, MAX_RUN_TICKS, Stretch, Tape},
    level::{Catalog, Version},
    run::{Recording, Spec, SpecError},
};
use proptest::{collection::vec, prelude::*};

use super::fixture::seeded;

#[test]
fn a_messy_file_reads_like_a_clean_one() {
    let clean = Recording::parse("mode: campaign\n12 RJ\n5 -\n").unwrap();
    assert_eq!((clean.spec.mode, clean.tape.ticks()), (Mode::Campaign, 17));
    for messy in [
        "\u{feff}Mode : Campaign\r\n\r\n 12\tjr \r\n5 -",
        "player: me\rmode:campaign\r7 RJ\r0 L\r5 R J\r5 -\r",
    ] {
        assert_eq!(Recording::parse(messy).as_ref(), Ok(&clean));
    }
}

#[test]
fn a_line_of_keys_is_never_skipped_for_its_colon() {
    let commented = "# mode: endless\nplayed by: Ada #1\n73 R # note: run\n2 J#hop";
    assert_eq!(Recording::parse(commented), Recording::parse("73 R\n2 J"));
    for line in [
        "73 R note: run",
        "73: R",
        "73:R",
        "R: 73",
        "-3 R: x",
        "R 73 # a: b",
    ] {
        let error = Recording::parse(&format!("1 R\n{line}")).unwrap_err();
        assert_eq!(error.line, 2, "{line}");
    }
}

#[test]
fn a_bad_line_is_named() {
    let fault = |text| Recording::parse(text).map_err(|error| (error.line, error.problem));
    assert_eq!(fault("1 R\n\nR 12"), Err((3, KeysProblem::NotAStretch)));
    assert_eq!(fault("-3 R"), Err((1, KeysProblem::NotAStretch)));
    assert_eq!(fault("3 RX"), Err((1, KeysProblem::UnknownKey)));
    assert_eq!(fault("216000 R\n1 -"), Err((2, KeysProblem::TooLong)));
    assert_eq!(
        fault("99999999999999999999 R"),
        Err((1, KeysProblem::TooLong))
    );
    assert!(matches!(
        fault("mode: fast"),
        Err((1, KeysProblem::BadHeader { name: "mode", .. }))
    ));
}

#[test]
fn a_spec_finds_its_course_and_no_other() {
    let catalog = Catalog::built_in();
    let asked = Spec {
        mode: Mode::Campaign,
        level: "1-4".into(),
        ..Spec::default()
    };
    let course = asked.course(&catalog).unwrap();
    assert_eq!(course.levels().len(), 2);
    let spec = Spec::of("1-4", &course);
    let error = |spec: Spec| spec.course(&catalog).err();
    assert_eq!(error(spec.clone()), None);
    assert_eq!(
        error(Spec {
            level: "1-3".into(),
            ..spec.clone()
        }),
        Some(SpecError::OtherVersion)
    );
    assert_eq!(
        error(Spec {
            level: "9-9".into(),
            ..spec.clone()
        }),
        Some(SpecError::UnknownLevel)
    );
    assert_eq!(
        error(Spec { rules: 0, ..spec }),
        Some(SpecError::OtherRules(0))
    );
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_recording_survives_text_and_bytes(ticks in vec(0u8..4, 0..80), seed: u32, hash: [u8; 16]) {
        let tape: Tape = ticks.iter().map(|&bits| Keys::from(bits * 21)).collect();
        prop_assert_eq!(codec::decode(&codec::encode(&tape)), Ok(tape.clone()));
        let race = Spec { level: "1-1".into(), version: Some(Version(hash)), ..Spec::default() };
        for spec in [race, Spec::of("", &Course::Endless(seed))] {
            let recording = Recording { spec, tape: tape.clone() };
            prop_assert_eq!(Recording::parse(&recording.to_string()), Ok(recording));
        }
    }

    #[test]
    fn a_tape_behaves_like_a_list_of_ticks(ticks in vec(0u8..3, 0..40), cut in 0usize..45) {
        let mut ticks: Vec<Keys> = ticks.into_iter().map(Keys::from).collect();
        let mut tape: Tape = ticks.iter().copied().collect();
        prop_assert_eq!(tape.at(cut as u32), ticks.get(cut).copied().unwrap_or_default());
        tape.truncate(cut as u32);
        ticks.truncate(cut);
        prop_assert_eq!(tape, ticks.into_iter().collect::<Tape>());
    }

    #[test]
    fn no_input_makes_a_tape_too_long(text in "([0-9]{0,7}[ \t]?[LRJx:-]{0,2}[\r\n]|.){0,12}", lengths: Vec<u32>) {
        if let Ok(recording) = Recording::parse(&text) {
            prop_assert!(recording.tape.ticks() <= MAX_RUN_TICKS);
        }
        let stretches: Vec<_> = lengths.iter().map(|&ticks| Stretch { ticks, keys: Keys::from(ticks as u8) }).collect();
        prop_assert!(codec::decode::<Tape>(&codec::encode(&stretches)).unwrap().ticks() <= MAX_RUN_TICKS);
    }
}
