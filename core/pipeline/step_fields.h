#pragma once

#include "pipeline/pipeline_reader.h"

namespace trainyard {

Strings optionNames(const std::vector<Option>& options);
// Reads STEP.PORT.
Link linkIn(const YamlNode& node);
std::string unknownPathFault();

// Reads the fields of one step's YAML. A mistake is reported as a problem, and reading continues.
class StepFields {
public:
    StepFields(const YamlEntry& entry, const Step& step, const Parameters& parameters,
               const PipelineSource& source, Problems& problems)
        : m_entry(entry), m_step(step), m_parameters(parameters), m_source(source), m_problems(problems)
    {
    }

    const YamlNode& body() const { return m_entry.value; }
    const Parameters& parameters() const { return m_parameters; }
    // Also counts values that are known only at run time, since what depends on them cannot be checked
    // either.
    std::size_t problemCount() const { return m_problems.size() + m_unknowns; }
    bool metUnknown() const { return m_unknowns > 0; }
    void report(const YamlNode& place, const std::string& field, const std::string& message);

    // Turns the action's error into a problem.
    template <typename Action>
    void attempt(const YamlNode& place, const std::string& field, Action action)
    {
        try {
            action();
        } catch (const Error& error) {
            report(place, field, error.what());
        } catch (const NotYetKnown&) {
            ++m_unknowns;
        }
    }

    // Reports a node that is neither a map nor absent.
    void expectMap(const YamlNode& node, const std::string& field);
    void checkNames(const YamlNode& map, const Strings& known, const std::string& field);
    // Reads the declared options from `map`. Options of kind Path go to `files` instead of the result.
    Json options(const YamlNode& map, const std::vector<Option>& declared, const std::string& fieldPrefix,
                 std::map<std::string, Source>* files = nullptr);
    std::vector<Template> command(const YamlNode& run, const std::string& field);
    std::map<std::string, Template> variables(const YamlNode& env, const std::string& field);

    // These three throw instead of reporting a problem.
    YamlNode substituted(const YamlNode& node) const { return m_parameters.substitute(node); }
    YamlNode substitutedPath(const YamlNode& node) const;
    Source sourceAt(const YamlNode& written, const std::string& path) const;

    // Whether `map` has a misspelling of `name`. Used so that a typo is not also reported as a missing key.
    static bool isMisspelled(const std::string& name, const YamlNode& map, const Strings& known);

private:
    std::vector<Template> arguments(const YamlNode& node) const;

    const YamlEntry& m_entry;
    const Step& m_step;
    const Parameters& m_parameters;
    const PipelineSource& m_source;
    Problems& m_problems;
    std::size_t m_unknowns = 0;
};

} // namespace trainyard
