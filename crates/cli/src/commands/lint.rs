//! `tfsift [PLAN...]`

use crate::args::LintArgs;
use crate::emit::Emitter;
use crate::error::Result;
use crate::gate::Outcome;
use crate::memory::leave;
use crate::plans::Plans;
use crate::settings::Settings;

pub(super) fn run(args: LintArgs) -> Result<Outcome> {
    let settings = Settings::new(args.analysis)?.with_saved_plans(args.saved)?;
    let mut emitter = Emitter::new(args.report)?;
    let plans = Plans::find(&args.plans, args.since, &emitter.files())?;
    let mut report = match emitter.take_plan_output()? {
        Some(mut out) => plans.rewrite(&settings, &mut out)?,
        None => plans.report(&settings)?,
    };
    let outcome = emitter.emit(&mut report);
    leave((report, settings));
    outcome
}
