permit (principal, action in [Action::"lookup_order", Action::"refund"], resource);

@id("refund-ceiling")
forbid (principal, action == Action::"refund", resource)
when { context.input.amount.greaterThan(decimal("1000.0")) };

@confirm("Refund more than 100?")
forbid (principal, action == Action::"refund", resource)
when { context.input.amount.greaterThan(decimal("100.0")) };

@guide("Give a reason for the refund.")
forbid (principal, action == Action::"refund", resource) unless { context.input has reason };
