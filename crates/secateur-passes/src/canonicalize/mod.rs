//! `--canonicalize`: folds and rules, applied greedily until nothing changes.

mod constants;
mod dead_cycles;
mod driver;
mod identical_blocks;
mod uniform_args;
mod worklist;

use secateur_ir::{Body, Op, Result, Rule, ensure};

pub(crate) use self::constants::ConstantPool;
use crate::{Env, Options, Pass, PassInfo};

pub(crate) const INFO: PassInfo = PassInfo {
    name: "canonicalize",
    summary: "Fold, apply rules and clean up control flow, to a fixpoint",
    build: |options| Ok(Box::new(Canonicalize::new(options)?)),
};

/// The pass and its options.
pub struct Canonicalize {
    /// The ops that a sweep starts from. Others are looked at only when an edit concerns them.
    pub seeds: Option<fn(&Body, Op) -> bool>,
    /// Whether each sweep starts at the top.
    pub top_down: bool,
    /// The most sweeps.
    pub max_iterations: Option<usize>,
    /// The most rewrites in one sweep.
    pub max_rewrites: Option<usize>,
    /// How much is done to blocks between sweeps.
    pub region_simplify: RegionSimplify,
    /// Whether it is an error to reach a limit before the fixpoint.
    pub test_convergence: bool,
    /// If not empty, the only rules to apply.
    pub enabled: Vec<String>,
    /// Rules not to apply.
    pub disabled: Vec<String>,
}

/// How much is done to blocks between sweeps. Unreachable ones always go, so that no rule sees them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RegionSimplify {
    /// Nothing more.
    Disabled,
    /// Dead and uniform arguments go.
    Normal,
    /// Blocks that do the same are merged too.
    Aggressive,
}

impl Default for Canonicalize {
    fn default() -> Self {
        Self {
            seeds: None,
            top_down: true,
            max_iterations: None,
            max_rewrites: None,
            region_simplify: RegionSimplify::Normal,
            test_convergence: false,
            enabled: Vec::new(),
            disabled: Vec::new(),
        }
    }
}

impl Canonicalize {
    fn new(options: &mut Options) -> Result<Self> {
        let level = |value: &str| match value {
            "disabled" | "false" => Some(RegionSimplify::Disabled),
            "normal" | "true" => Some(RegionSimplify::Normal),
            "aggressive" => Some(RegionSimplify::Aggressive),
            _ => None,
        };
        Ok(Self {
            seeds: None,
            top_down: options.flag("top-down", true)?,
            max_iterations: options.limit("max-iterations", None)?,
            max_rewrites: options.limit("max-num-rewrites", None)?,
            region_simplify: options
                .take("region-simplify", "disabled, normal or aggressive", level)?
                .unwrap_or(RegionSimplify::Normal),
            test_convergence: options.flag("test-convergence", false)?,
            enabled: options.list("enable-patterns")?,
            disabled: options.list("disable-patterns")?,
        })
    }

    /// Names match whatever their case and underscores, so `AddIAddConstant` is `addi_add_constant`.
    #[inline]
    fn allows(&self, rule: &Rule) -> bool {
        let letters = |name: &'_ str| {
            name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase()).collect::<Vec<_>>()
        };
        let lists = |names: &[String]| names.iter().any(|name| letters(name) == letters(rule.name));
        (self.enabled.is_empty() || lists(&self.enabled)) && !lists(&self.disabled)
    }
}

impl Pass for Canonicalize {
    fn run(&self, ir: &mut Body, env: Env) -> Result {
        let converged = driver::run(ir, env, self)?;
        ensure!(converged || !self.test_convergence, "canonicalize reached its limit before a fixpoint");
        Ok(())
    }
}
