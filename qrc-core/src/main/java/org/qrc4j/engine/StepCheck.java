package org.qrc4j.engine;

import java.util.List;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Variables;
import org.qrc4j.step.Parameter;

/// Refuses the inputs of a step before the state changes, in the same words whatever the back end.
public final class StepCheck {
    private final int channels;
    private final List<Parameter> parameters;

    public StepCheck(Model model) {
        channels = model.channels();
        parameters = model.parameters();
    }

    /// The variables of one step.
    ///
    /// @param number that of the step in its run, from 1
    public Variables of(long number, double[] input, double[] previous) {
        try {
            if (input.length != channels) {
                throw new InputException(
                        "an input must have " + channels + " numbers, one per channel, but has " + input.length);
            }
            for (double s : input) {
                Require.fraction("an input", s);
            }
            return require(Variables.of(input, previous));
        } catch (InputException e) {
            throw e.at("step " + number + " of the run");
        }
    }

    /// The same variables, once they give every number of the model a value that it may have.
    public Variables require(Variables variables) {
        for (Parameter parameter : parameters) {
            parameter.check(variables);
        }
        return variables;
    }
}
