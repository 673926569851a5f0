package io.headrace.sandbox;

import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives each test a sandbox of its own on the run's one cluster. JUnit closes both when their scopes end. */
final class SandboxResolver implements ParameterResolver {
    private static final Namespace NAMESPACE = Namespace.create(SandboxResolver.class);

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Sandbox.class;
    }

    @Override
    public Sandbox resolveParameter(ParameterContext parameter, ExtensionContext context) {
        SharedCluster cluster = context.getRoot().getStore(NAMESPACE).getOrComputeIfAbsent(SharedCluster.class);
        return context.getStore(NAMESPACE)
                .getOrComputeIfAbsent(
                        context.getUniqueId(),
                        id -> new Sandbox(cluster, context.getRequiredTestClass()),
                        Sandbox.class);
    }
}
