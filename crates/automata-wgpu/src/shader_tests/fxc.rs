//! No shader has what FXC cannot compile well. wgpu falls back on that compiler on Direct3D 12 unless a game ships DXC.
//!
//! - After a loop whose count differs by thread, FXC takes all that the loop's condition read to differ by thread too,
//!   even a uniform. It then refuses any barrier under a condition that reads the same (error X3663).
//! - It unrolls a loop that writes to `vector[index]`, which takes seconds or fails (X3550, X3511).
//!
//! FXC runs only on Windows, so this walks naga's form of each kernel, through its calls, and looks for both.

use std::collections::{BTreeSet, HashSet};

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{
    AddressSpace, Binding, Block, BuiltIn, Expression, Function, Handle, LocalVariable, Module, Statement, TypeInner,
};

use super::{drawing_sources, source_of, validate};
use crate::variants;

/// These search along a row, so their loops cannot have one count for all threads. FXC accepts the one barrier after
/// them, because no condition stands between them and it; that is checked too.
const SEARCHES: [&str; 2] = ["plan_flow", "plan_flows"];

/// What a walk through one kernel has met so far.
struct Walk<'a> {
    module: &'a Module,
    info: &'a ModuleInfo,
    /// The functions that had a loop whose count differs by thread.
    uneven_loops: BTreeSet<&'a str>,
    /// How many branches and loops are open that were entered after such a loop.
    later_conditions: u32,
    faults: BTreeSet<String>,
}

/// One call of a function. A value is *varying* if it can differ between the threads of a workgroup.
struct Call<'a> {
    function: &'a Function,
    info: &'a FunctionInfo,
    varying_arguments: Vec<bool>,
    varying_locals: HashSet<Handle<LocalVariable>>,
    varying_results: HashSet<Handle<Expression>>,
    /// The local variables whose declaration has been passed. naga turns that into a first store.
    declared: HashSet<Handle<LocalVariable>>,
    returns_varying: bool,
}

impl<'a> Call<'a> {
    fn name(&self) -> &'a str {
        self.function.name.as_deref().unwrap_or_default()
    }

    /// The local variable that a pointer leads into, if any.
    fn local_of(&self, pointer: Handle<Expression>) -> Option<Handle<LocalVariable>> {
        match self.function.expressions[pointer] {
            Expression::Access { base, .. } | Expression::AccessIndex { base, .. } => self.local_of(base),
            Expression::LocalVariable(local) => Some(local),
            _ => None,
        }
    }

    fn is_varying(&self, module: &Module, value: Handle<Expression>) -> bool {
        let any = |values: &[Handle<Expression>]| values.iter().any(|&it| self.is_varying(module, it));
        match self.function.expressions[value] {
            Expression::Literal(_) | Expression::Constant(_) | Expression::ZeroValue(_) => false,
            Expression::ArrayLength(_) | Expression::WorkGroupUniformLoadResult { .. } => false,
            Expression::FunctionArgument(index) => self.varying_arguments[index as usize],
            Expression::GlobalVariable(global) => module.global_variables[global].space == AddressSpace::Private,
            Expression::LocalVariable(local) => self.varying_locals.contains(&local),
            Expression::CallResult(_) => self.varying_results.contains(&value),
            Expression::Compose { ref components, .. } => any(components),
            Expression::Access { base, index } => any(&[base, index]),
            Expression::AccessIndex { base: operand, .. }
            | Expression::Splat { value: operand, .. }
            | Expression::Swizzle { vector: operand, .. }
            | Expression::Load { pointer: operand }
            | Expression::Unary { expr: operand, .. }
            | Expression::As { expr: operand, .. }
            | Expression::Relational { argument: operand, .. } => any(&[operand]),
            Expression::Binary { left, right, .. } => any(&[left, right]),
            Expression::Select { condition, accept, reject } => any(&[condition, accept, reject]),
            Expression::Math { arg, arg1, arg2, arg3, .. } => {
                any(&[arg]) || any(arg1.as_slice()) || any(arg2.as_slice()) || any(arg3.as_slice())
            }
            // Texels and the results of atomics, among others.
            _ => true,
        }
    }

    fn writes_vector_by_index(&self, module: &Module, pointer: Handle<Expression>) -> bool {
        let Expression::Access { base, .. } = self.function.expressions[pointer] else { return false };
        match *self.info[base].ty.inner_with(&module.types) {
            TypeInner::Pointer { base, .. } => matches!(module.types[base].inner, TypeInner::Vector { .. }),
            TypeInner::ValuePointer { size, .. } => size.is_some(),
            _ => false,
        }
    }
}

impl<'a> Walk<'a> {
    /// Returns whether the result is varying.
    fn call(&mut self, function: &'a Function, info: &'a FunctionInfo, varying_arguments: Vec<bool>) -> bool {
        // A variable with a constant start has no store for its declaration.
        let declared = function.local_variables.iter().filter(|(_, it)| it.init.is_some()).map(|(local, _)| local);
        let mut call = Call {
            function,
            info,
            varying_arguments,
            varying_locals: HashSet::new(),
            varying_results: HashSet::new(),
            declared: declared.collect(),
            returns_varying: false,
        };
        self.block(&mut call, &function.body, false);
        call.returns_varying
    }

    /// Returns whether some threads can leave the innermost loop here while others stay. `is_conditional` says that
    /// the block is under a varying branch inside that loop.
    fn block(&mut self, call: &mut Call<'a>, block: &'a Block, is_conditional: bool) -> bool {
        let conditions_before = self.later_conditions;
        let mut splits = false;
        for statement in block {
            splits |= self.statement(call, statement, is_conditional);
        }
        self.later_conditions = conditions_before;
        splits
    }

    fn statement(&mut self, call: &mut Call<'a>, statement: &'a Statement, is_conditional: bool) -> bool {
        let module = self.module;
        match *statement {
            Statement::Block(ref block) => return self.block(call, block, is_conditional),
            Statement::If { condition, ref accept, ref reject } => {
                return self.branch(call, condition, [accept, reject], is_conditional);
            }
            Statement::Switch { selector, ref cases } => {
                return self.branch(call, selector, cases.iter().map(|case| &case.body), is_conditional);
            }
            Statement::Loop { ref body, ref continuing, break_if } => self.repeat(call, [body, continuing], break_if),
            Statement::Break => return is_conditional,
            Statement::Return { value } => {
                call.returns_varying |= is_conditional || value.is_some_and(|it| call.is_varying(module, it));
                return is_conditional;
            }
            Statement::Store { pointer, value } => {
                if let Some(local) = call.local_of(pointer) {
                    let is_declaration = call.declared.insert(local);
                    let is_skipped_by_some = is_conditional && !is_declaration;
                    if is_skipped_by_some || call.is_varying(module, value) || call.is_varying(module, pointer) {
                        call.varying_locals.insert(local);
                    }
                }
                // Outside a loop too, because a caller's loop would be unrolled.
                if call.writes_vector_by_index(module, pointer) {
                    self.faults.insert(format!("`{}` writes to a vector by an index; use an array", call.name()));
                }
            }
            Statement::Call { function, ref arguments, result } => {
                let varying_arguments = arguments.iter().map(|&it| call.is_varying(module, it)).collect();
                if self.call(&module.functions[function], &self.info[function], varying_arguments) {
                    call.varying_results.extend(result);
                }
            }
            Statement::ControlBarrier(_) | Statement::WorkGroupUniformLoad { .. } => self.barrier(),
            _ => {}
        }
        false
    }

    fn branch(
        &mut self,
        call: &mut Call<'a>,
        condition: Handle<Expression>,
        arms: impl IntoIterator<Item = &'a Block>,
        is_conditional: bool,
    ) -> bool {
        let is_conditional = is_conditional || call.is_varying(self.module, condition);
        let is_later = u32::from(!self.uneven_loops.is_empty());
        let mut splits = false;
        let mut returns = false;
        self.later_conditions += is_later;
        for arm in arms {
            splits |= self.block(call, arm, is_conditional);
            returns |= matches!(arm.last(), Some(Statement::Return { .. }));
        }
        // After an early return, the rest of the block is under its condition too.
        if !returns {
            self.later_conditions -= is_later;
        }
        splits
    }

    fn repeat(&mut self, call: &mut Call<'a>, blocks: [&'a Block; 2], break_if: Option<Handle<Expression>>) {
        let is_later = u32::from(!self.uneven_loops.is_empty());
        let declared = call.declared.clone();
        self.later_conditions += is_later;
        // One turn can make a variable varying for the next, so go round until a turn learns nothing.
        loop {
            let known = (call.varying_locals.len(), self.uneven_loops.len());
            call.declared.clone_from(&declared);
            let mut splits = false;
            for block in blocks {
                splits |= self.block(call, block, false);
            }
            if splits || break_if.is_some_and(|condition| call.is_varying(self.module, condition)) {
                self.uneven_loops.insert(call.name());
            }
            if known == (call.varying_locals.len(), self.uneven_loops.len()) {
                break;
            }
        }
        self.later_conditions -= is_later;
    }

    fn barrier(&mut self) {
        for name in &self.uneven_loops {
            if !SEARCHES.contains(name) || self.later_conditions > 0 {
                self.faults.insert(format!("a barrier follows a loop of `{name}` whose count differs by thread"));
            }
        }
    }
}

fn faults_in(source: &str) -> Vec<String> {
    let (module, info) = validate(source);
    let mut faults = BTreeSet::new();
    for (index, entry) in module.entry_points.iter().enumerate() {
        let is_varying = |it: &naga::FunctionArgument| it.binding != Some(Binding::BuiltIn(BuiltIn::WorkGroupId));
        let mut walk =
            Walk { module: &module, info: &info, uneven_loops: BTreeSet::new(), later_conditions: 0, faults };
        walk.call(
            &entry.function,
            info.get_entry_point(index),
            entry.function.arguments.iter().map(is_varying).collect(),
        );
        faults = walk.faults;
    }
    faults.into_iter().collect()
}

#[test]
fn no_shader_has_what_fxc_refuses_or_unrolls() {
    let sources = variants().map(source_of).chain(drawing_sources());
    assert_eq!(sources.flat_map(|source| faults_in(&source)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_check_tells_the_faults_from_their_remedies() {
    let is_refused = |body: &str| {
        let source = format!(
            "@group(0) @binding(0) var<uniform> size: u32;
            fn count_to(end: u32) {{ for (var at = 0u; at < end; at++) {{}} }}
            fn plan_flow(end: u32) {{ for (var at = 0u; at < end; at++) {{}} }}
            @compute @workgroup_size(64)
            fn kernel(@builtin(local_invocation_index) thread: u32) {{ {body} }}"
        );
        !faults_in(&source).is_empty()
    };
    for fault in [
        "for (var at = thread; at < size; at += 64u) {} workgroupBarrier();",
        "count_to(thread); workgroupBarrier();",
        "for (var turn = 0u; turn < size; turn++) { workgroupBarrier(); count_to(thread); }",
        "for (var at = 0u; at < size; at++) { if at == thread { break; } } workgroupBarrier();",
        "for (var at = 0u; thread > 0u && at < size; at++) {} workgroupBarrier();",
        "var end = 1u; if thread == 0u { end = 9u; } count_to(end); workgroupBarrier();",
        "plan_flow(thread); if size > 0u { workgroupBarrier(); }",
        "plan_flow(thread); if size > 0u { return; } workgroupBarrier();",
        "var sums = vec4u(); for (var at = 0u; at < size; at++) { sums[at % 4u] += at; }",
    ] {
        assert!(is_refused(fault), "{fault}");
    }
    for remedy in [
        "for (var first = 0u; first < size; first += 64u) { if first + thread < size {} } workgroupBarrier();",
        "count_to(size); workgroupBarrier(); count_to(thread);",
        "if size > 0u { plan_flow(thread); workgroupBarrier(); }",
        "var sums = array<u32, 4>(); for (var at = 0u; at < size; at++) { sums[at % 4u] += at; }",
    ] {
        assert!(!is_refused(remedy), "{remedy}");
    }
}
