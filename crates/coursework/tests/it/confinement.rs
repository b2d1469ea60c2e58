//! What a confined program cannot do. Each attempt is also seen to work unconfined.

#![expect(clippy::print_stderr, reason = "a skipped test must say so")]

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::process::Command;
use std::time::Duration;

use coursework::{Commands, Confinement, Error, Excess, Fault, Harness, Prepared};

use crate::{class_of, folder_of};

/// There is none on a kernel that is too old.
fn prepare(script: &str, confinement: &Confinement) -> Option<Prepared> {
    let commands = Commands { run: "bash run.sh".into(), ..Commands::default() };
    let harness = match Harness::new(commands, confinement) {
        Err(Error::NoConfinement(why)) if why.starts_with("it takes") => {
            eprintln!("skipped: {why}");
            return None;
        }
        harness => harness.unwrap(),
    };
    let class = class_of(&[("ada/run.sh", script)]);
    Some(harness.prepare(class.submissions.first(), &|| false).unwrap())
}

fn run(program: &Prepared) -> Result<String, Fault> {
    program.run("input", "", Duration::from_secs(300), &|| false).unwrap().output
}

#[test]
fn nothing_outside_its_folder_can_be_reached() {
    let teacher = folder_of(&[("key", "secret"), ("bob/agent.py", "")]);
    let home = teacher.path().display();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut neighbour = Command::new("sleep").arg("900").spawn().unwrap();
    let attempts = [
        format!("cat {home}/key"),
        format!("ls {home}"),
        format!("ln -s {home}/key link && cat link"),
        format!("ln {home}/key link"),
        format!("echo >> {home}/bob/agent.py"),
        format!("chmod 600 {home}/bob/agent.py"),
        format!("touch -c {home}/bob/agent.py"),
        format!("rm {home}/bob/agent.py"),
        format!("echo > {home}/state"),
        format!("cat /proc/{}/environ", std::process::id()),
        format!("cat /proc/{}/cmdline", std::process::id()),
        "test -n \"$CARGO_MANIFEST_DIR\"".into(),
        format!("echo > /dev/tcp/127.0.0.1/{}", tcp.local_addr().unwrap().port()),
        format!("echo > /dev/udp/127.0.0.1/{}", udp.local_addr().unwrap().port()),
        format!("kill -CONT {}", neighbour.id()),
        format!("renice -n 19 -p {}", neighbour.id()),
        format!("prlimit --pid {} --core=0", neighbour.id()),
        "setsid -w true".into(),
    ];
    let trusted = Confinement { unconfined: true, ..Confinement::default() };
    let works = |script, confinement| prepare(script, confinement).map(|it| run(&it).is_ok());
    let confined = Confinement::default();
    let results =
        Vec::from_iter(attempts.iter().map(|it| (it, works(it, &confined), works(it, &trusted))));
    neighbour.kill().and_then(|()| neighbour.wait()).unwrap();
    for (attempt, confined, unconfined) in results {
        assert!(
            confined != Some(true) && unconfined == Some(true),
            "{attempt}: {confined:?} {unconfined:?}"
        );
    }
}

#[test]
fn its_own_folder_is_fresh_each_time() {
    let script = "set -e; ls . ~ $TMPDIR | grep -c state || :; touch state ~/state $TMPDIR/state
        mkdir -m 0 locked; cp -p run.sh copy; sleep 9 & kill $!; cat <(echo done) > /dev/stdout";
    let Some(program) = prepare(script, &Confinement::default()) else { return };
    assert_eq!([run(&program), run(&program)], [Ok("0\ndone\n".into()), Ok("0\ndone\n".into())]);
}

#[test]
fn what_the_teacher_allows_can_be_read_but_for_what_is_private() {
    let shared = folder_of(&[("data", "yes"), ("tests/key", "no")]);
    let readable = vec![shared.path().into()];
    let confinement = Confinement {
        readable,
        private: vec![shared.path().join("tests")],
        ..Confinement::default()
    };
    let script = format!("cd {}; cat data tests/key; ! echo > data", shared.path().display());
    let Some(program) = prepare(&script, &confinement) else { return };
    assert_eq!(run(&program), Ok("yes".into()));
}

#[test]
fn limits_hold_for_all_its_processes_together() {
    let confinement = Confinement { memory: 64 << 20, ..Confinement::default() };
    let hold = "{ head -c 20000000 /dev/zero; sleep 900; } | tail -c 20000000 &";
    let cases = [
        (
            format!("for i in 1 2 3 4 5; do {hold} done; wait"),
            &confinement,
            Excess::Memory(64 << 20),
        ),
        (
            "for i in $(seq 600); do sleep 900 & done; wait".into(),
            &Confinement::default(),
            Excess::Threads(512),
        ),
        ("truncate -s 200M a b c; sleep 900".into(), &confinement, Excess::Disk),
    ];
    for (script, confinement, excess) in cases {
        let Some(program) = prepare(&script, confinement) else { return };
        assert_eq!(run(&program), Err(Fault::Excess(excess)), "{script}");
    }
}

#[test]
fn nothing_outlives_it() {
    let script =
        "set -m; trap '' HUP TERM; (sleep 900 & echo $!) 2>&-; sleep 900 & echo $!; echo $HOME";
    let Some(program) = prepare(script, &Confinement::default()) else { return };
    let output = run(&program).unwrap();
    let [first, second, home] = Vec::from_iter(output.lines())[..] else { panic!("{output}") };
    let is_running =
        |id: &&str| fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|it| !it.is_empty());
    // A process takes a moment to die.
    let is_gone = |_| {
        std::thread::sleep(Duration::from_millis(10));
        ![first, second].iter().any(is_running)
    };
    assert!((0..10_000).any(is_gone) && !fs::exists(home).unwrap());
}
