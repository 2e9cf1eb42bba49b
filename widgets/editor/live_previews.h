#pragma once

#include "contract/artifacts.h"
#include "editor/run_session.h"
#include "kit/latest_call.h"

namespace trainyard {

// What the table steps would make of the first rows, before any run. It starts from the nearest outputs that
// are stored, or else from the files.
class LivePreviews : public QObject {
    Q_OBJECT

public:
    LivePreviews(const PipelineDocument& document, RunSession& session)
        : m_document(document), m_session(session)
    {
    }

    // Returns the latest preview of an output, and emits arrived() when there is a newer one. Returns null
    // while there is none. The pointer is good until the next call.
    const std::shared_ptr<const api::StepPreview>& at(const PortRef& output, bool withProfile = false);
    // What the last preview has found wrong with the step, if it is still as it was then.
    std::optional<Problem> problemOf(const std::string& step) const;

    static bool canPreview(const Step& step);
    // A split has the columns of its input, even when it fails on a sample.
    PortRef sourceOfColumns(const PortRef& output) const;

signals:
    void arrived();

private:
    struct FileToRead {
        fs::path path;
        bool isRightTable = false; // of a join, which needs more of it
    };
    struct Question {
        api::StepsToPreview steps;
        std::map<std::string, FileToRead> files; // by the link that stands for it
        std::optional<api::PreviewFault> obstacle;

        std::string key() const;
    };
    struct Entry {
        explicit Entry(EngineLink& engine) : call(engine) {}

        std::string key;
        std::string stepText; // the options and inputs that `answer` is for
        LatestCall call;
        std::shared_ptr<const api::StepPreview> answer;
    };

    Question questionFor(const PortRef& output) const;
    // Returns the link that stands for this one.
    std::string addSource(const PortRef& output, bool isRightTable, Question& question, int depth) const;
    std::string textOfStep(const std::string& id) const;
    static api::StepPreview ask(EngineClient& client, Question question);

    const PipelineDocument& m_document;
    RunSession& m_session;
    std::map<std::pair<std::string, bool>, Entry> m_entries; // by the output's whole name, and `withProfile`
};

} // namespace trainyard
