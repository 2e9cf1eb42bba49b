#pragma once

#include "base/process.h"
#include "protocol/workspace.h"
#include "support/checks.h"

namespace trainyard {

struct Finished {
    int exitCode = -1;
    std::string out;
    std::string err;

    Json json() const;
};

fs::path sourceFolder();

// A project folder and a workspace of its own, used through the real programs. The folder's name has a space,
// an accent, a quote and brackets, so every test also tries those.
class Sandbox {
public:
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    fs::path path(const std::string& name) const { return m_folder / name; }
    fs::path write(const std::string& name, std::string_view content) const;
    void replaceIn(const std::string& name, std::string_view from, std::string_view to) const;
    void copySample(const std::string& sample) const;

    Finished execute(const fs::path& program, const Strings& arguments) const;
    Finished trainyard(const Strings& arguments) const;
    // With --json.
    Json json(Strings arguments) const;
    // These act on pipeline.yaml.
    Json run(const Strings& arguments = {}) const;
    Json plan(const Strings& arguments = {}) const;
    Json runText(std::string_view pipeline, const Strings& arguments = {}) const;

    // The interpreters that have packaging/pip-test.txt and packaging/conda-pytorch.txt.
    fs::path testPython() const;
    fs::path pytorchPython() const;
    // Runs the first of them, and parses what it prints.
    Json python(const std::string& code, const Strings& arguments = {}) const;
    // A Parquet file's columns by name, as pyarrow reads them; dates and times as text.
    Json table(const Json& path) const;

    int enginePid() const;
    void killEngine() const;

    fs::path workspace;
    Environment environment;

private:
    TemporaryPath m_temporary;
    fs::path m_folder;
};

// {STEP: value of that field}
Json fieldOfSteps(const Json& run, const std::string& field = "state");
bool isAlive(int pid);
// Waits until a step has written its process id to that file.
int awaitPid(const fs::path& file);

} // namespace trainyard
