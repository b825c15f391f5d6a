//! A list of passes, each with the kind of op that it runs on.

mod options;
mod text;

pub use options::Options;
use secateur_ir::interface::Mend;
use secateur_ir::{Body, Diagnostic, Module, Result, Rewriter, Traits};

use crate::{Env, PASSES, Pass, PassInfo, Statistics, each_body};

/// Passes to run in order.
pub struct Pipeline {
    steps: Vec<Step>,
    /// The passes that text can name.
    known: Vec<&'static PassInfo>,
}

struct Step {
    name: &'static str,
    /// The names of the ops to go through, from the top-level module, to reach the bodies that it runs on.
    path: Vec<String>,
    pass: Box<dyn Pass>,
}

/// Looks at the whole program between passes.
pub trait Observer {
    /// Called before a pass.
    fn before(&mut self, _pass: &'static str, _module: &Module) -> Result {
        Ok(())
    }

    /// Called after a pass. An error stops the pipeline.
    fn after(&mut self, pass: &'static str, module: &Module) -> Result;

    /// Where passes should count what they do.
    fn statistics(&self) -> Option<&Statistics> {
        None
    }
}

/// Two observers, in turn.
impl Observer for (&mut dyn Observer, &mut dyn Observer) {
    fn before(&mut self, pass: &'static str, module: &Module) -> Result {
        self.1.before(pass, module).and_then(|()| self.0.before(pass, module))
    }

    fn after(&mut self, pass: &'static str, module: &Module) -> Result {
        self.0.after(pass, module).and_then(|()| self.1.after(pass, module))
    }

    fn statistics(&self) -> Option<&Statistics> {
        self.0.statistics().or_else(|| self.1.statistics())
    }
}

impl Default for Pipeline {
    fn default() -> Self {
        Self { steps: Vec::new(), known: PASSES.to_vec() }
    }
}

impl Pipeline {
    /// Lets text name one more pass.
    pub fn register(&mut self, info: &'static PassInfo) {
        self.known.push(info);
    }

    /// The passes that text can name.
    pub fn known_passes(&self) -> &[&'static PassInfo] {
        &self.known
    }

    /// Whether it has no pass.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Adds `pass`, which reports call `name`.
    pub fn push(&mut self, name: &'static str, pass: impl Pass + 'static) {
        self.steps.push(Step { name, path: Vec::new(), pass: Box::new(pass) });
    }

    /// Adds the pass called `name`, with options such as `top-down=false max-iterations=3`.
    pub fn add(&mut self, name: &str, options: &str) -> Result {
        self.add_at(Vec::new(), name, options)
    }

    fn add_at(&mut self, path: Vec<String>, name: &str, options: &str) -> Result {
        let unknown =
            || Diagnostic::new(format!("unknown pass '{name}'")).suggest(name, self.known.iter().map(|info| info.name));
        let info = self.known.iter().find(|info| info.name == name).ok_or_else(unknown)?;
        let mut options = Options::parse(info.name, options)?;
        let pass = (info.build)(&mut options)?;
        options.finish()?;
        self.steps.push(Step { name: info.name, path, pass });
        Ok(())
    }

    /// Runs the passes on a whole program.
    pub fn run(&self, module: &mut Module) -> Result {
        let env = Env::default().around(module);
        self.run_on(module.body_mut(), env)
    }

    /// Runs the passes on one body and those inside it. A function goes through neighbouring local passes in one
    /// go, while it is in the cache.
    pub fn run_on(&self, ir: &mut Body, env: Env) -> Result {
        let mut runs = self.steps.chunk_by(|a, b| a.path == b.path && a.pass.is_local() && b.pass.is_local());
        runs.try_for_each(|steps| run_at(&steps[0].path, steps, ir, env))
    }

    /// Runs the passes on a whole program, one at a time, and shows it to `observer` in between.
    pub fn run_observed(&self, module: &mut Module, observer: &mut dyn Observer) -> Result {
        for (position, step) in self.steps.iter().enumerate() {
            observer.before(step.name, module)?;
            let env = Env { statistics: observer.statistics(), ..Env::default() };
            self.run_step(position, module, env)?;
            observer.after(step.name, module)?;
        }
        Ok(())
    }

    /// Runs the pass at `position` alone.
    pub fn run_step(&self, position: usize, module: &mut Module, env: Env) -> Result {
        let env = env.around(module);
        run_at(&self.steps[position].path, &self.steps[position..=position], module.body_mut(), env)
    }
}

fn run_at(path: &[String], steps: &[Step], ir: &mut Body, env: Env) -> Result {
    if let [anchor, rest @ ..] = path {
        let matches = |body: &Body| anchor == "any" || anchor == body.owner().name;
        return each_body(ir, env, |_, body, env| if matches(body) { run_at(rest, steps, body, env) } else { Ok(()) })
            .map(drop);
    }
    if steps[0].pass.is_local() {
        each_body(ir, env, |_, body, env| run_at(path, steps, body, env))?;
    }
    steps.iter().try_for_each(|step| {
        let before = ir.revision();
        step.pass.run(ir, env)?;
        let is_local = step.pass.is_local();
        if is_local && ir.revision() == before { Ok(()) } else { mend(ir, env, !is_local) }
    })
}

/// Has the ops of `ir`, and perhaps of the `nested` bodies, make up for the operands that a pass has replaced.
fn mend(ir: &mut Body, env: Env, nested: bool) -> Result {
    if nested {
        each_body(ir, env, |_, body, env| mend(body, env, true))?;
    }
    if ir.all_regions().nth(1).is_some() && ir.all_ops().any(|op| ir.has(op, Traits::CONSTRAINED)) {
        for (op, Mend(mend)) in ir.walk().filter_map(|op| Some((op, ir.interface(op)?))).collect::<Vec<_>>() {
            mend(&mut Rewriter::new(ir, env.symbols, op), op);
        }
    }
    Ok(())
}
