//! Works out odds off the main thread. Sampled ones show at once, and sharpen.

use std::{
    sync::{Arc, Condvar, Mutex, PoisonError},
    time::{Duration, Instant},
};

use super::{Crash, task::catch_crash, wake};
use crate::odds::{Odds, Question, work_out};

/// How long a frame waits for the first answers, and how often the sharper ones are drawn.
const FIRST_WAIT: Duration = Duration::from_millis(6);
const REDRAW: Duration = Duration::from_millis(120);

/// The work stops when the last copy is dropped.
#[derive(Clone)]
pub struct Oracle {
    questions: Arc<[Question]>,
    answers: Arc<(Mutex<Vec<Option<Odds>>>, Condvar)>,
    crash: Arc<Mutex<Option<Crash>>>,
}

impl Oracle {
    pub fn consult(questions: Vec<Question>) -> Self {
        let oracle = Self { questions: questions.into(), answers: Arc::default(), crash: Arc::default() };
        let crash = oracle.crash.clone();
        let (questions, listener) = (oracle.questions.clone(), Arc::downgrade(&oracle.answers));
        std::thread::spawn(move || {
            let mut drawn: Option<Instant> = None;
            let pass_on = |so_far: &[Option<Odds>]| {
                let Some(answers) = listener.upgrade() else { return false };
                *answers.0.lock().unwrap_or_else(PoisonError::into_inner) = so_far.to_vec();
                answers.1.notify_all();
                if drawn.is_none_or(|drawn| drawn.elapsed() > REDRAW) {
                    drawn = Some(Instant::now());
                    wake();
                }
                true
            };
            let outcome = catch_crash(|| work_out(&questions, pass_on));
            *crash.lock().unwrap_or_else(PoisonError::into_inner) = outcome.err();
            wake();
        });
        let (answers, arrived) = &*oracle.answers;
        drop(
            answers.lock().map(|answers| arrived.wait_timeout_while(answers, FIRST_WAIT, |answers| answers.is_empty())),
        );
        oracle
    }

    pub fn is_about(&self, questions: &[Question]) -> bool {
        *self.questions == *questions
    }

    /// Why no more answers will come. It is given once.
    pub fn take_crash(&self) -> Option<Crash> {
        self.crash.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// One for each question.
    pub fn answers(&self) -> Vec<Option<Odds>> {
        let mut answers = self.answers.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        answers.resize(self.questions.len(), None);
        answers
    }
}
