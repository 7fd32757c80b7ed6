//! Two devices with two tabs each, and an agent, share a folder and act at random. Each story is
//! told again with each of its writes failing in turn.
//!
//! `PRIORS_RUNS=100000 cargo test --profile quick -p priors-core simulation` runs it at length.

use std::{collections::BTreeSet, rc::Rc};

use chrono::TimeDelta;
use fastrand::Rng;

use super::{desk::*, machine::*};
use crate::{
    keeping::*,
    note::Note,
    report::Report,
    thesis::Thesis,
    trust::{Grant, Role},
    *,
};

const STEPS: usize = 12;

struct World {
    faults: Rc<Faults>,
    tabs: Vec<(Rc<Tab>, Memory)>,
    agent: Desk,
    folder: Files,
    /// What a write said was saved.
    acknowledged: Vec<Digest>,
    /// The records of acknowledged erasures, each with its words and its files.
    erased: Vec<(Digest, String, Vec<Digest>)>,
    /// Everything that anyone tried to erase.
    condemned: BTreeSet<Digest>,
    count: usize,
}

impl World {
    fn new() -> Self {
        let (faults, agent) = (Rc::default(), Desk::new(9));
        let devices = [1, 2].map(|seed| Tab::new(seed, &faults));
        for (device, other) in devices.iter().zip(devices.iter().rev()) {
            let grants =
                [Grant::new(other.signer.did(), "Mine".into(), Role::Me), agent.grant(Role::Agent)];
            run(write(device, |act| grants.iter().try_for_each(|grant| act.trust(grant)))).unwrap();
        }
        faults.writes.set(0);
        let tabs = devices
            .iter()
            .flat_map(|device| [(); 2].map(|()| (Rc::new(device.reopened()), Memory::default())))
            .collect();
        Self {
            faults,
            tabs,
            agent,
            folder: Files::default(),
            acknowledged: Vec::new(),
            erased: Vec::new(),
            condemned: BTreeSet::new(),
            count: 0,
        }
    }

    fn step(&mut self, random: &mut Rng) {
        self.count += 1;
        let (at, what, pick, words) = (
            random.usize(0..4),
            random.u8(0..12),
            random.usize(0..1000),
            format!("<words {}>", self.count),
        );
        let tab = self.tabs[at].0.clone();
        // Mostly a few minutes on, and now and then a year out in either direction.
        tab.now.set(tab.now.get() + TimeDelta::minutes([7, 7, 7, 0, 525_600, -525_600][pick % 6]));
        let choose = |kinds: &[&str]| {
            tab.replica(|replica| {
                let all: Vec<_> = replica
                    .journal
                    .records()
                    .filter(|record| kinds.contains(&record.kind()) && !record.is_erased())
                    .cloned()
                    .collect();
                all.get(pick % all.len().max(1)).cloned()
            })
        };
        let saved = |act: &Act| act.written();
        let outcome = match (what, choose(&["thesis"]), choose(&["note", "report", "thesis"])) {
            (0, Some(seen), _) => run(write(&*tab, |act| {
                let corrected = Thesis {
                    narrative: words.clone(),
                    ..(*seen.body::<Thesis>().unwrap()).clone()
                };
                act.correct_thesis(seen.digest(), &corrected, None).map(|_| saved(act))
            })),
            (1 | 2, _, Some(record)) => {
                self.condemned.insert(record.digest());
                let outcome = run(write(&*tab, |act| {
                    act.erase(&[record.digest()], &[], "Private").map(|_| saved(act))
                }));
                let text = record
                    .json()
                    .split_once("<words")
                    .and_then(|(_, rest)| rest.split_once('>'))
                    .map(|(n, _)| format!("<words{n}>"));
                self.erased.extend(
                    outcome
                        .is_ok()
                        .then(|| (record.digest(), text.unwrap(), record.files().collect())),
                );
                drop(run(tidy(&*tab)));
                outcome
            }
            (3, ..) => {
                let backup = self.tabs[(at + 2) % 4].0.backup();
                run(write(&*tab, |act| {
                    act.import_bundle(&backup, "backup.json", &[]).map(|_| {
                        backup.batch().records().iter().map(|record| record.digest()).collect()
                    })
                }))
            }
            (4, ..) => {
                let note = self.agent.add(&Note { text: words });
                let bundle =
                    self.agent.sign(&self.agent.journal.select(|record| record.digest() == note));
                self.folder
                    .borrow_mut()
                    .insert(format!("{}.json", Digest::of(&bundle)), bundle.into());
                Ok(vec![note])
            }
            (5..=7, ..) => run(sync(&*tab, &Shared(&tab, &self.folder), &mut self.tabs[at].1))
                .map(|_| Vec::new()),
            (8, ..) => {
                self.tabs[at] = (Rc::new(tab.reopened()), Memory::default());
                Ok(Vec::new())
            }
            _ => self.append(&tab, (what == 9).then(|| self.tabs[at ^ 1].0.clone())),
        };
        self.acknowledged.extend(outcome.into_iter().flatten());
        assert_no_act_is_half_applied(&tab);
    }

    /// One act of three records and a file, perhaps overtaken by the browser's other tab.
    fn append(
        &mut self,
        tab: &Tab,
        rival: Option<Rc<Tab>>,
    ) -> Result<Vec<Digest>, Error<&'static str>> {
        let won = Rc::new(std::cell::Cell::new(None));
        let (n, winner) = (self.count, won.clone());
        *tab.rival.borrow_mut() = rival.map(|rival| {
            Box::new(move || {
                winner.set(
                    run(write(&*rival, |act| {
                        act.add(Draft::new(&Note { text: format!("<words {n} rival>") })?)
                    }))
                    .ok(),
                );
            }) as _
        });
        let outcome = run(write(tab, |act| {
            let file = act.attach(&File::new(format!("file {n}").into_bytes()));
            act.add(Draft::new(&Report::new(&format!("<words {n} report>"), file, "text/plain"))?)?;
            act.write_thesis(
                &thesis(&format!("Thesis {n}"), &format!("<words {n} thesis>")),
                None,
            )?;
            act.add(Draft::new(&Note { text: format!("<words {n} note>") })?).map(|_| act.written())
        }));
        self.acknowledged.extend(won.get());
        outcome
    }

    fn assert_it_heals(self) {
        self.faults.failing.set(None);
        let devices = [0, 2].map(|at| self.tabs[at].0.reopened());
        let mut memories = [Memory::default(), Memory::default()];
        for at in [0, 1, 0, 1] {
            run(sync(&devices[at], &Shared(&devices[at], &self.folder), &mut memories[at]))
                .unwrap();
            run(tidy(&devices[at])).unwrap();
        }
        // A new device that has only the folder.
        let heir = Tab::new(3, &self.faults);
        run(write(&heir, |act| {
            act.trust(&Grant::new(devices[0].signer.did(), "Old".into(), Role::Me))
        }))
        .unwrap();
        let copy = self.folder.clone();
        run(sync(&heir, &Shared(&heir, &copy), &mut Memory::default())).unwrap();

        let contents = [&devices[0], &devices[1], &heir].map(|device| {
            let tab = device.reopened();
            assert_no_act_is_half_applied(&tab);
            run(read(&tab, |view| {
                for digest in &self.acknowledged {
                    let may_be_gone = |record: &Record| {
                        [*digest, record.identity()].iter().any(|one| self.condemned.contains(one))
                    };
                    assert!(
                        view.journal
                            .get(*digest)
                            .is_some_and(|record| !record.is_erased() || may_be_gone(record)),
                        "{digest:?} is lost"
                    );
                }
                assert!(
                    self.erased.iter().all(|(digest, ..)| view
                        .journal
                        .get(*digest)
                        .unwrap()
                        .is_erased())
                );
                let theirs =
                    view.journal.records().filter(|record| record.author() != heir.signer.did());
                (
                    theirs
                        .map(|record| (record.digest(), record.is_erased()))
                        .collect::<BTreeSet<_>>(),
                    narratives(view),
                )
            }))
        });
        assert!(contents[0] == contents[1] && contents[0] == contents[2], "the replicas differ");
        for (_, words, files) in &self.erased {
            assert!(
                !self.folder.borrow().values().any(|bytes| holds(bytes, words)
                    || files.iter().any(|file| holds(bytes, &file.to_string()))),
                "{words} is in the folder"
            );
            for disk in devices.iter().map(|device| device.disk.borrow()) {
                assert!(
                    !disk.rows.values().any(|row| holds(row, words))
                        && !files.iter().any(|file| disk.files.contains_key(file)),
                    "{words} is on a disk"
                );
            }
        }
    }
}

fn assert_no_act_is_half_applied(tab: &Tab) {
    let tab = tab.reopened();
    tab.replica(|replica| {
        let journal = &replica.journal;
        assert!(
            journal
                .seals()
                .flat_map(|seal| &seal.records)
                .all(|record| journal.get(*record).is_some()),
            "an act is half-applied"
        );
        assert!(
            journal.records().flat_map(|record| record.files()).all(|file| tab
                .disk
                .borrow()
                .files
                .contains_key(&file)),
            "a file is lost"
        );
    });
}

/// How many writes the story made.
fn tell(seed: u64, failing: Option<usize>) -> usize {
    let (mut world, mut random) = (World::new(), Rng::with_seed(seed));
    world.faults.failing.set(failing);
    world.faults.is_late.set((seed + failing.unwrap_or_default() as u64).is_multiple_of(2));
    (0..STEPS).for_each(|_| world.step(&mut random));
    let writes = world.faults.writes.get();
    world.assert_it_heals();
    writes
}

#[test]
fn whichever_write_fails_nothing_acknowledged_is_lost_and_the_replicas_converge() {
    let wanted = std::env::var("PRIORS_RUNS").map_or(100, |runs| runs.parse().unwrap());
    let (mut runs, mut seed) = (0, 0);
    while runs < wanted {
        let replay = |failing| {
            std::panic::catch_unwind(|| tell(seed, failing))
                .unwrap_or_else(|_| panic!("seed {seed}, failing write {failing:?}"))
        };
        let writes = replay(None);
        (0..writes).for_each(|write| _ = replay(Some(write)));
        (runs, seed) = (runs + writes + 1, seed + 1);
    }
}

#[test]
fn a_backup_leaves_out_what_another_tab_has_just_erased() {
    let tab = Tab::new(1, &Rc::default());
    let note = tab.note("Private");
    let other = tab.reopened();
    run(write(&other, |act| act.erase(&[note], &[], "A mistake"))).unwrap();
    let backup = tab.backup();
    let kinds: Vec<_> = backup.batch().records().iter().map(|record| record.kind()).collect();
    assert_eq!(kinds, ["erasure"]);
}

#[test]
fn small_files_are_compacted_and_what_cannot_be_read_is_reported_and_left() {
    let (tab, folder, mut memory) =
        (Tab::new(1, &Rc::default()), Files::default(), Memory::default());
    folder
        .borrow_mut()
        .extend([("half.json".into(), b"{\"format\":".to_vec()), ("notes.txt".into(), Vec::new())]);
    let mut most = 0;
    for n in 0..35 {
        tab.note(&n.to_string());
        let synced = run(sync(&tab, &Shared(&tab, &folder), &mut memory)).unwrap();
        assert_eq!((synced.safe, synced.problems.len()), (n + 1, 2));
        most = most.max(folder.borrow().len());
    }
    assert_eq!((most, folder.borrow().len()), (33, 6));
    // Absence never erases.
    folder.borrow_mut().clear();
    run(sync(&tab, &Shared(&tab, &folder), &mut memory)).unwrap();
    assert_eq!(
        bundle::verify(folder.borrow().values().next().unwrap()).unwrap().batch().records().len(),
        35
    );
}

#[test]
fn a_check_names_each_kind_of_damage_keeps_the_rest_and_a_backup_repairs_it() {
    let tab = Tab::new(1, &Rc::default());
    let notes = ["first", "second", "third"].map(|text| tab.note(text));
    let file = File::new(&b"A report"[..]);
    run(write(&tab, |act| {
        act.deliver(&Report::new("Weekly", file.digest(), "text/plain"), &file, &[], None)
    }))
    .unwrap();
    assert_eq!(
        run(check(&tab)).unwrap(),
        Checked { records: 4, seals: 4, files: 1, damage: Vec::new() }
    );
    let backup = tab.backup();
    {
        let mut disk = tab.disk.borrow_mut();
        let row = disk.rows.get_mut(&0).unwrap();
        let at = row.windows(5).rposition(|word| word == b"first").unwrap();
        row[at] = b'w';
        disk.rows.get_mut(&1).unwrap().truncate(40);
        disk.files.insert(file.digest(), b"A rePort".to_vec());
    }
    let tab = tab.reopened();
    assert_eq!(tab.replica(|replica| replica.damage.clone()), Some(Damaged::Unreadable));
    assert!(tab.export().is_err());
    let damage = run(check(&tab)).unwrap().damage.join(" ");
    assert!(
        ["row 1", &notes[0].short(), &file.digest().short()]
            .iter()
            .all(|name| damage.contains(name)),
        "{damage}"
    );
    assert_eq!(tab.backup().batch().records().len(), 2);
    run(write(&tab, |act| act.import_bundle(&backup, "backup.json", &[]))).unwrap();
    assert_eq!(
        run(check(&tab.reopened())).unwrap(),
        Checked { records: 4, seals: 4, files: 1, damage: Vec::new() }
    );
}
