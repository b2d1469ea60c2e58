use std::io::{self, Cursor};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rushhour_model::{Batch, Options, Reader, Record};

const EASY: &str = "AAoBoooBoooooooo";
const HARD: &str = "BBoCDDoEECoFGAAHIFGoJHIoooJKKoooJooo";

fn record() -> io::Result<Record> {
    Ok(Reader::default().pick(EASY, None).unwrap())
}

fn start(records: impl Iterator<Item = io::Result<Record>> + Send + 'static, jobs: usize) -> Batch {
    Batch::start(records, &Options { jobs: Some(jobs), ..Options::default() }).unwrap()
}

#[test]
fn lines_come_in_input_order_on_any_number_of_jobs() {
    let grid = |number: usize| [HARD, "AAo", EASY, EASY, EASY][number % 97 % 5];
    let text: String = (0..1500).map(|number| format!("{} {number}\n", grid(number))).collect();
    let run = |jobs| {
        let batch = start(Reader::default().records(Cursor::new(text.clone())), jobs);
        Vec::from_iter(batch.map(|item| item.unwrap().to_string()))
    };
    let alone = run(1);
    assert_eq!(alone.len(), 1500);
    for (number, line) in alone.iter().enumerate() {
        let start = match grid(number) {
            HARD => "17 ".into(),
            EASY => "2 ".into(),
            _ => format!("error line {}: ", number + 1),
        };
        assert!(line.starts_with(&start), "{line}");
    }
    assert_eq!(run(7), alone);
}

#[test]
fn endless_input_is_read_only_a_little_ahead_of_the_output() {
    let read = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&read);
    let endless = std::iter::repeat_with(move || {
        count.fetch_add(1, Ordering::SeqCst);
        record()
    });
    for (taken, _) in start(endless, 2).take(5000).enumerate() {
        if taken % 2000 == 0 {
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
        assert!(read.load(Ordering::SeqCst) < taken + 2000);
    }
}

#[test]
fn a_read_error_comes_after_the_results_before_it() {
    let records = [record(), Err(io::ErrorKind::TimedOut.into())].into_iter();
    assert_eq!(Vec::from_iter(start(records, 2).map(|item| item.is_ok())), [true, false]);
}
