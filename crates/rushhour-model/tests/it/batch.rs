use std::io::{self, Cursor, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rushhour_model::{Batch, BatchError, BatchItem, Reader, Record};

const EASY: &str = "AAoBoooBoooooooo";
const HARD: &str = "BBoCDDoEECoFGAAHIFGoJHIoooJKKoooJooo";

fn record() -> io::Result<Record> {
    Ok(Reader::new().pick(EASY, None).unwrap())
}

#[test]
fn lines_come_in_input_order_on_any_number_of_jobs() {
    let grid = |number: usize| [HARD, "AAo", EASY, EASY, EASY][number % 97 % 5];
    let text: String = (0..1500).map(|number| format!("{} {number}\n", grid(number))).collect();
    let run = |jobs| {
        let (records, mut out) = (Reader::new().records(Cursor::new(text.clone())), Vec::new());
        let summary = Batch::new().jobs(jobs).run(records, BatchItem::to_string, &mut out).unwrap();
        assert_eq!(summary.solved + summary.invalid, 1500);
        String::from_utf8(out).unwrap()
    };
    let alone = run(1);
    for (number, line) in alone.lines().enumerate() {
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
    /// Takes some lines, and notes how far reading has got at each.
    struct Closing {
        read: Arc<AtomicUsize>,
        written: usize,
    }
    impl Write for Closing {
        fn write(&mut self, line: &[u8]) -> io::Result<usize> {
            self.written += 1;
            assert!(self.read.load(Ordering::SeqCst) < self.written + 2000);
            if self.written > 5000 { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(line.len()) }
        }
        fn flush(&mut self) -> io::Result<()> {
            std::thread::sleep(std::time::Duration::from_millis(100));
            Ok(())
        }
    }
    let read = Arc::new(AtomicUsize::new(0));
    let mut out = Closing { read: Arc::clone(&read), written: 0 };
    let endless = std::iter::repeat_with(move || {
        read.fetch_add(1, Ordering::SeqCst);
        record()
    });
    let result = Batch::new().jobs(2).run(endless, BatchItem::to_string, &mut out);
    assert!(matches!(result, Err(BatchError::Write(_))));
}

#[test]
fn a_read_error_or_a_panic_ends_the_batch_after_the_lines_before_it() {
    let (batch, mut out) = (Batch::new().jobs(2), Vec::new());
    let records = [record(), Err(io::ErrorKind::TimedOut.into()), record()].into_iter();
    let result = batch.run(records, |item| item.number.to_string(), &mut out);
    assert!(matches!(result, Err(BatchError::Read(_))));

    let fussy =
        |item: &BatchItem| if item.number < 3 { "fine".into() } else { panic!("on purpose") };
    let result = batch.run(std::iter::repeat_with(record), fussy, &mut out);
    assert!(matches!(result, Err(BatchError::Panicked)));
    assert_eq!(out, b"1\nfine\nfine\n");
}
