permit (principal, action in [Action::"lookup_order", Action::"refund"], resource);
