//! The system calls by which a program could reach past Landlock.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, Error, SeccompAction, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
    TargetArch, apply_filter,
};

/// The last call that these lists take account of. Later ones, and those of the x32 ABI, seem not to exist.
const LAST_KNOWN: u32 = 451;

/// Landlock does not guard a file's mode, owner, times or attributes, or the news of its changes.
const METADATA: &[c_long] = &[
    SYS_chmod,
    SYS_fchmodat,
    SYS_chown,
    SYS_lchown,
    SYS_fchownat,
    SYS_utime,
    SYS_utimes,
    SYS_futimesat,
    SYS_setxattr,
    SYS_lsetxattr,
    SYS_removexattr,
    SYS_lremovexattr,
    SYS_inotify_add_watch,
    SYS_fanotify_init,
];
/// The same for an open file. These do nothing and succeed, so that `touch` and `cp -p` work.
const METADATA_OF_OPEN_FILES: &[c_long] =
    &[SYS_fchmod, SYS_fchown, SYS_fsetxattr, SYS_fremovexattr];
/// `io_uring` can open a socket too.
const CONNECTIONS: &[c_long] = &[SYS_socket, SYS_connect, SYS_io_uring_setup];
/// Memory that outlives a program, or that the watch cannot see.
const HIDDEN_STORES: &[c_long] = &[
    SYS_shmget,
    SYS_shmat,
    SYS_shmctl,
    SYS_msgget,
    SYS_msgsnd,
    SYS_msgrcv,
    SYS_msgctl,
    SYS_semget,
    SYS_semop,
    SYS_semtimedop,
    SYS_semctl,
    SYS_mq_open,
    SYS_mq_unlink,
    SYS_add_key,
    SYS_request_key,
    SYS_keyctl,
    SYS_memfd_create,
    SYS_memfd_secret,
];
/// Ways to slow other processes down or look into them, and to leave the process group.
const OTHER_PROCESSES: &[c_long] = &[
    SYS_setpriority,
    SYS_ioprio_set,
    SYS_ptrace,
    SYS_process_vm_readv,
    SYS_process_vm_writev,
    SYS_pidfd_getfd,
    SYS_perf_event_open,
    SYS_bpf,
    SYS_syslog,
    SYS_unshare,
    SYS_setns,
    SYS_setsid,
];
/// These are allowed when their first argument is 0, which means the caller.
const ONLY_FOR_ITSELF: &[c_long] = &[
    SYS_prlimit64,
    SYS_sched_setaffinity,
    SYS_sched_setattr,
    SYS_sched_setparam,
    SYS_sched_setscheduler,
];

/// Restricts this thread and all that it starts, which may join no process group but `group`.
pub(super) fn restrict(group: u32) -> Result<(), Error> {
    let when = |argument, length, comparison: SeccompCmpOp, value| {
        SeccompRule::new(vec![SeccompCondition::new(argument, length, comparison, value)?])
            .map(|it| vec![it])
    };
    let always =
        |calls: &[c_long]| BTreeMap::from_iter(calls.iter().map(|&call| (call, Vec::new())));

    let mut refused = always(&[METADATA, CONNECTIONS, HIDDEN_STORES, OTHER_PROCESSES].concat());
    for &call in ONLY_FOR_ITSELF {
        refused.insert(call, when(0, Dword, Ne, 0)?);
    }
    refused.insert(SYS_setpgid, when(1, Dword, Ne, group.into())?);
    // One of a pair of datagram sockets can send to any address. The mask takes in `SOCK_RAW` too.
    refused.insert(SYS_socketpair, when(1, Dword, MaskedEq(0xe), SOCK_DGRAM as u64)?);
    // Its other modes take up room past the limit on a file's size.
    refused.insert(SYS_fallocate, when(1, Dword, Ne, 0)?);
    // Without a path, this call is about an open file.
    refused.insert(SYS_utimensat, when(1, Qword, Ne, 0)?);
    let mut ignored = always(METADATA_OF_OPEN_FILES);
    ignored.insert(SYS_utimensat, when(1, Qword, Eq, 0)?);

    for (calls, error) in [(refused, EPERM), (ignored, 0)] {
        let answer = SeccompAction::Errno(error as u32);
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, answer, TargetArch::x86_64)?;
        apply_filter(&BpfProgram::try_from(filter)?)?;
    }
    apply_filter(&only_known_calls())
}

/// `seccompiler` cannot compare the number of a call, so this filter is written out.
fn only_known_calls() -> BpfProgram {
    let step = |code: u32, k, jf| seccompiler::sock_filter { code: code as u16, jt: 0, jf, k };
    vec![
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JGT | BPF_K, LAST_KNOWN, 1),
        step(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS as u32, 0),
        step(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0),
    ]
}
