//! The main command with `--since`: the report on a plan, beside an earlier plan or report.

use rayon::prelude::*;
use tfsift_provenance::Provenance;
use tfsift_source::Sources;

use super::Analysis;
use crate::config::Config;
use crate::expected;
use crate::judge::Entry;
use crate::linter::Linter;
use crate::redact::Redactor;
use crate::report::{self, Departure, Earlier, PlanReport, Since};
use crate::since::{self, Standing, Version};

impl Linter {
    /// The report on the plan of `analysis`, which was made from `later`, with how each entry stands
    /// to the `earlier` plan called `earlier_name`. The secrets of both are masked.
    pub fn report_since(
        &self,
        analysis: &mut Analysis<'_>,
        later: &Provenance<'_>,
        earlier: &Provenance<'_>,
        earlier_name: &str,
    ) -> PlanReport {
        let no_sources = Sources::default();
        let first = self.judge(earlier.plan(), &no_sources);
        let secrets = std::mem::take(&mut analysis.secrets);
        analysis.secrets = secrets.with(Some(first.plan), first.unmarked_secrets());
        if let Some(why) = since::why_another_root([earlier, later]) {
            let mut report = analysis.report("");
            report.with_stranger(earlier_name, why);
            return report;
        }

        let secrets = std::mem::take(&mut analysis.secrets);
        let next = &analysis.judged;
        let versions = [
            Version { judged: &first, provenance: earlier },
            Version { judged: next, provenance: later },
        ];
        let [resources, outputs, drift] = since::compare(versions, &self.run_secrets);
        let standings = resources.entries.iter().chain(&outputs.entries).chain(&drift.entries);
        let between = standings.filter_map(|standing| standing.between.as_ref());
        let secrets = secrets.with(None, between.flat_map(|entry| &entry.survey.secrets));

        let redactor = Redactor::new(&secrets);
        let mut report = analysis.report_masking("", redactor);
        let standings = [resources.entries, outputs.entries, drift.entries].into_iter().flatten();
        let all: Vec<_> = report.entries_mut().zip(next.entries()).zip(standings).collect();
        all.into_par_iter().for_each(|((reported, entry), standing)| {
            reported.since = Some(standing.since);
            reported.departure = departure(&standing, entry, &self.config, redactor);
        });

        let gone_resources = resources.gone.iter().map(|&index| &first.resources[index]);
        let gone_outputs = outputs.gone.iter().map(|&index| &first.outputs[index]);
        let address = |entry: &Entry<'_>| redactor.address(entry.subject.name());
        let is_missed = |entry: &&Entry<'_>| {
            !entry.is_noisy_update() && expected::whole(&self.config, entry).is_none()
        };
        report.gone = Some(gone_resources.clone().map(address).collect());
        report.earlier = Some(Earlier {
            problem: report::failure([first.plan.errored, next.plan.errored]),
            gone_outputs: gone_outputs.clone().map(address).collect(),
            dropped: gone_resources.chain(gone_outputs).filter(is_missed).count(),
            ..Earlier::named(earlier_name)
        });
        first.resources.into_par_iter().for_each(drop);
        report
    }
}

impl Analysis<'_> {
    /// Says of each entry of `report`, which is this plan's, how it stands to an `earlier` report.
    pub fn compare(&self, report: &mut PlanReport, earlier: &PlanReport) {
        let redactor = Redactor::new(&self.secrets);
        report.compare_masking(earlier, &|text| redactor.text(text).into_owned());
    }
}

fn departure(
    standing: &Standing<'_>,
    entry: &Entry<'_>,
    config: &Config,
    redactor: Redactor<'_>,
) -> Option<Departure> {
    if matches!(standing.since, Since::Same | Since::New) {
        return None;
    }
    let shown =
        standing.between.iter().flat_map(|between| redactor.entry(between, |_| false).differences);
    Some(Departure {
        differences: shown.map(|difference| difference.reported).collect(),
        reasons: standing.reasons(),
        expected: standing.paths().and_then(|paths| expected::at(config, entry.subject, &paths)),
    })
}
