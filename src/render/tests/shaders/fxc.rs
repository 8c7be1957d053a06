//! Finds valid WGSL whose HLSL would be refused by FXC, the shader compiler that comes with Windows.
//!
//! FXC must unroll a loop that takes a gradient, and naga's loops give it no count to unroll by. Nor can it assign
//! to a vector or a matrix at an index that is known only at run time.

use naga::{Block, Expression, Function, Module, SampleLevel, Statement};

/// Whether any statement of a block, at any depth, passes a test.
fn any_statement(block: &Block, test: &impl Fn(&Statement) -> bool) -> bool {
    block.iter().any(|statement| {
        let inner = match statement {
            Statement::Block(block) => vec![block],
            Statement::If { accept, reject, .. } => vec![accept, reject],
            Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
            Statement::Loop { body, continuing, .. } => vec![body, continuing],
            _ => Vec::new(),
        };
        test(statement) || inner.into_iter().any(|block| any_statement(block, test))
    })
}

fn takes_gradient(module: &Module, function: &Function, block: &Block) -> bool {
    any_statement(block, &|statement| match statement {
        Statement::Emit(range) => range.clone().any(|handle| {
            matches!(
                function.expressions[handle],
                Expression::Derivative { .. }
                    | Expression::ImageSample {
                        level: SampleLevel::Auto | SampleLevel::Bias(_),
                        ..
                    }
            )
        }),
        Statement::Call { function, .. } => {
            let called = &module.functions[*function];
            takes_gradient(module, called, &called.body)
        }
        _ => false,
    })
}

fn has_dynamic_index(function: &Function, pointer: naga::Handle<Expression>) -> bool {
    match function.expressions[pointer] {
        Expression::Access { .. } => true,
        Expression::AccessIndex { base, .. } => has_dynamic_index(function, base),
        _ => false,
    }
}

/// The names of the functions that take a gradient in a loop, or assign at a dynamic index.
pub(super) fn refused_functions(module: &Module) -> Vec<&str> {
    let is_refused = |function: &&Function| {
        any_statement(&function.body, &|statement| match statement {
            Statement::Loop { body, .. } => takes_gradient(module, function, body),
            Statement::Store { pointer, .. } => has_dynamic_index(function, *pointer),
            _ => false,
        })
    };
    let entry_points = module.entry_points.iter().map(|entry_point| &entry_point.function);
    let functions = module.functions.iter().map(|(_, function)| function).chain(entry_points);
    functions.filter(is_refused).map(|function| function.name.as_deref().unwrap()).collect()
}

#[test]
fn gradients_in_loops_and_dynamic_assignments_are_found() {
    let module = super::parse(
        "fn gradient(x: f32) -> f32 { return fwidth(x); }
        fn looped(x: f32) { for (var k = 0.0; k < x; k += 1.0) { if x > 2.0 { gradient(x); } } }
        fn fixed() { var v = vec4f(); v[1] = 1.0; }
        fn dynamic(k: i32) { var m = mat2x2f(); m[k].x = 1.0; }",
    );
    assert_eq!(refused_functions(&module), ["looped", "dynamic"]);
}
