//! Searches that are stopped and resumed, that outgrow their memory, and that a team shares.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Barrier, Mutex};
use std::time::Duration;

use hanoigraph_puzzle::{Error, Result};
use hanoigraph_search::all_pairs::{self, Wanted};
use hanoigraph_search::{Checkpoint, Team};

use super::*;

fn saving(watch: Watch, folder: &Path) -> Watch {
    let warn = |error: &Error| panic!("{error}");
    let every = Some(Duration::from_secs(1000));
    let checkpoint = Checkpoint::open(folder, "test", every, warn, watch.team()).unwrap();
    watch.with_checkpoint(checkpoint)
}

/// Stops a search at every chance to save, and resumes it with other threads.
fn step_by_step<T>(search: impl Fn(&Resources, &Watch) -> Result<T>) -> T {
    // This builds the tables, which would heed the cancelling at once.
    search(&Resources::default(), &Watch::default()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for steps in 0..10_000 {
        let watch = saving(Watch::default(), folder.path());
        watch.cancel();
        match search(&Resources::new(Some(1 + steps % 3), None).unwrap(), &watch) {
            Err(Error::Cancelled) => {}
            outcome => {
                assert!(steps > 0, "the search never saved");
                return outcome.unwrap();
            }
        }
    }
    panic!("the search does not get on")
}

fn far_problem(rules: &Rules, disks: usize, random: &mut ChaCha8Rng) -> Problem {
    let mut state = |largest: Peg| -> State {
        (1..disks).map(|_| random.random_range(0..=rules.last_peg())).chain([largest]).collect()
    };
    Problem::new(rules.clone(), state(0), state(2)).unwrap()
}

fn plain_census(rules: &Rules, start: &State) -> Vec<u64> {
    let space = Space::new(rules, start.disks()).unwrap();
    let distances = plain::distances(&space, [space.index(start)]);
    let mut census = vec![0; *distances.iter().max().unwrap() as usize + 1];
    distances.iter().for_each(|&distance| census[distance as usize] += 1);
    census
}

fn presets(pegs: usize) -> impl Iterator<Item = Rules> {
    Preset::ALL.into_iter().map(move |preset| Rules::preset(preset, pegs).unwrap())
}

#[test]
fn searches_between_two_ends_resume_from_every_step() {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    for rules in presets(4) {
        let (tables, patterns) = (&Tables::default(), &Patterns::default());
        let tuning = Tuning { wants_guide: false, ..tuning(3, 2) };
        for problem in
            [far_problem(&rules, 6, &mut random), Problem::towers(rules.clone(), 6).unwrap()]
        {
            let to_goal = to_goal(&problem);
            let on_faces = |resources: &Resources, watch: &Watch| {
                faces::Engine { tables, resources, watch }.search(&problem, tuning, patterns)
            };
            check(&problem, &to_goal, step_by_step(on_faces));
            let on_tiles = |resources: &Resources, watch: &Watch| {
                tiles::search(&problem, tuning, patterns, resources, watch)
            };
            check(&problem, &to_goal, step_by_step(on_tiles));
        }
    }
}

#[test]
fn a_resumed_search_keeps_its_sizes_and_still_gives_a_guide() {
    let rules = Rules::complete(4).unwrap();
    let problem = far_problem(&rules, 9, &mut ChaCha8Rng::seed_from_u64(8));
    let (tables, resources, patterns) =
        (&Tables::default(), &Resources::default(), &Patterns::default());
    let search = |tuning, watch: &Watch| {
        faces::Engine { tables, resources, watch }.search(&problem, tuning, patterns)
    };
    search(tuning(3, 2), &Watch::default()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..40 {
        let watch = saving(Watch::default(), folder.path());
        watch.cancel();
        assert!(matches!(search(tuning(3, 2), &watch), Err(Error::Cancelled)));
    }
    let found = search(tuning(7, 0), &saving(Watch::default(), folder.path()));
    check(&problem, &to_goal(&problem), found.unwrap());
    assert_eq!(tables.most_disks(), 3);
}

#[test]
fn sweeps_on_tiles_the_sparse_search_and_surveys_resume_from_every_step() {
    let (rules, start) = (&Rules::complete(5).unwrap(), &State::tower(7, 0));
    let census = plain_census(rules, start);
    let sweep = |resources: &Resources, watch: &Watch| {
        tiles::Sweep { rules, start, small: 3, resources, watch }.census()
    };
    assert_eq!(step_by_step(sweep), census);
    let sweep = |resources: &Resources, watch: &Watch| {
        tiles::Sweep { rules, start, small: 3, resources, watch }.farthest(false)
    };
    assert_eq!(step_by_step(sweep).unwrap().count, census[census.len() - 1]);

    let problem = Problem::towers(rules.clone(), 9).unwrap();
    let found =
        step_by_step(|resources, watch| sparse::search(&problem, u64::MAX, resources, watch));
    assert!(matches!(found, Found::Length(27, _)));

    let space = Space::new(&Rules::preset(Preset::Linear, 4).unwrap(), 6).unwrap();
    let wanted = Wanted { diameter: true, centre: true, pairs: true };
    let survey =
        |resources: &Resources, watch: &Watch| all_pairs::survey(&space, wanted, resources, watch);
    let (whole, resumed) =
        (survey(&Resources::default(), &Watch::default()).unwrap(), step_by_step(survey));
    assert_eq!(
        (whole.diameter, whole.centre, whole.pairs),
        (resumed.diameter, resumed.centre, resumed.pairs)
    );
}

#[test]
fn searches_that_outgrow_their_memory_go_on_with_a_disk() {
    let (rules, start) = (
        &Rules::complete(4).unwrap(),
        &"1234123412341".bytes().map(|b| Peg::from(b - b'1')).collect::<State>(),
    );
    let problem = far_problem(rules, 17, &mut ChaCha8Rng::seed_from_u64(9));
    let run = |memory: [Option<u64>; 2], watch: &Watch| {
        let resources = &Resources::new(Some(2), memory[0]).unwrap();
        let engine = faces::Engine { tables: &Tables::default(), resources, watch };
        let census = engine.census(rules, start, 7, 4);
        let farthest = engine.farthest(rules, start, 7, true).map(|found| found.states);
        let engine =
            faces::Engine { resources: &Resources::new(Some(2), memory[1]).unwrap(), ..engine };
        let found = engine.search(&problem, tuning(9, 0), &Patterns::default());
        let length = found.map(|found| match found {
            Found::Length(length, Some(mut guide)) => {
                guide.length_within(problem.start(), length, watch)
            }
            _ => panic!("there is a solution"),
        });
        (census, farthest, length)
    };
    let (tight, folder) = ([Some(16_700_000), Some(29_000_000)], tempfile::tempdir().unwrap());
    let refused = run(tight, &Watch::default());
    assert!(
        matches!(
            refused,
            (Err(Error::Memory { .. }), Err(Error::Memory { .. }), Err(Error::Memory { .. }))
        ),
        "{refused:?}"
    );
    let spilled = run(tight, &saving(Watch::default(), folder.path()));
    assert_eq!(spilled, run([None; 2], &Watch::default()));
}

type Parcels = Vec<Vec<u8>>;

/// A thread that stands for a process, and cancels its job after so many exchanges.
#[derive(Debug)]
struct Member {
    rank: usize,
    post: Arc<(Barrier, Mutex<Vec<Parcels>>)>,
    size: usize,
    exchanges_left: AtomicUsize,
    watch: Watch,
}

impl Team for Member {
    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.size
    }

    fn exchange(&self, parcels: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        if self.exchanges_left.fetch_sub(1, Relaxed) == 1 {
            self.watch.cancel();
        }
        self.post.1.lock().unwrap()[self.rank] = parcels;
        self.post.0.wait();
        let received =
            self.post.1.lock().unwrap().iter().map(|sent| sent[self.rank].clone()).collect();
        self.post.0.wait();
        received
    }
}

/// Runs a job on a team, stopping it a few times with a folder, and gives each member's answer.
fn on_team<T: Send>(size: usize, stops: usize, job: impl Fn(&Watch) -> Result<T> + Sync) -> Vec<T> {
    let (folder, job) = (&tempfile::tempdir().unwrap(), &job);
    for attempt in 0..=stops {
        let post = Arc::new((Barrier::new(size), Mutex::new(vec![Vec::new(); size])));
        let member = |rank| {
            let (watch, post) = (Watch::default(), post.clone());
            let exchanges_left = if attempt < stops && rank == size - 1 { 9 } else { usize::MAX };
            let member = Member {
                rank,
                post,
                size,
                exchanges_left: exchanges_left.into(),
                watch: watch.clone(),
            };
            let watch = watch.with_team(Arc::new(member));
            job(&if stops > 0 {
                saving(watch, &folder.path().join(rank.to_string()))
            } else {
                watch
            })
        };
        let outcomes: Vec<Result<T>> = std::thread::scope(|scope| {
            let threads: Vec<_> = (0..size).map(|rank| scope.spawn(move || member(rank))).collect();
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        if attempt == stops {
            return outcomes.into_iter().map(Result::unwrap).collect();
        }
        assert!(outcomes.iter().all(|outcome| matches!(outcome, Err(Error::Cancelled))));
    }
    unreachable!()
}

#[test]
fn teams_agree_with_plain_search_and_resume() {
    let (mut random, resources) = (ChaCha8Rng::seed_from_u64(10), &Resources::default());
    for rules in &presets(4).collect::<Vec<_>>() {
        let (tables, patterns) = (&Tables::default(), &Patterns::default());
        for (size, stops, small) in [(1, 2, 4), (2, 0, 2), (3, 2, 3), (4, 0, 5)] {
            for problem in
                [far_problem(rules, 9, &mut random), Problem::towers(rules.clone(), 9).unwrap()]
            {
                let (start, to_goal) = (problem.start(), to_goal(&problem));
                let tuning =
                    Tuning { wants_guide: false, ..tuning(small, if size > 2 { 7 } else { 2 }) };
                let search = |watch: &Watch| {
                    faces::Engine { tables, resources, watch }.search(&problem, tuning, patterns)
                };
                on_team(size, stops, search)
                    .into_iter()
                    .for_each(|found| check(&problem, &to_goal, found));

                let census = plain_census(rules, start);
                let count = |watch: &Watch| {
                    faces::Engine { tables, resources, watch }.census(rules, start, small, 2)
                };
                assert_eq!(on_team(size, stops, count), vec![census.clone(); size]);
                let climb = |watch: &Watch| {
                    faces::Engine { tables, resources, watch }.farthest(rules, start, small, true)
                };
                for found in on_team(size, stops, climb) {
                    assert_eq!(
                        (found.distance, found.count),
                        (census.len() as u64 - 1, census[census.len() - 1])
                    );
                    assert_eq!(found.states.len() as u64, found.count);
                }
            }
        }
    }
}
