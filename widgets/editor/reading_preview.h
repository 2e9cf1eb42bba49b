#pragma once

#include "contract/artifacts.h"
#include "editor/run_session.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

namespace trainyard {

// Returns its digest. It blocks.
std::string uploadTableFile(EngineClient& client, const fs::path& file);

// Has the engine read a file with table.read's options, without a run. Returns nothing for a folder, or a
// file of more than `largest` bytes. It blocks.
std::optional<api::TriedReading> readThroughEngine(EngineClient& client, const fs::path& file,
                                                   const Json& options, std::uint64_t largest);

// Shows the columns that a table.read step finds in its file. If the file is ambiguous, it says why, and
// offers the settings that would settle it.
class ReadingPreview : public QWidget {
    Q_OBJECT

public:
    ReadingPreview(PipelineDocument& document, RunSession& session, std::string step);

signals:
    void fieldWanted(const std::string& field);

private:
    struct Question {
        fs::path file;
        Json options;
        std::string planReason; // changes when the file does

        bool operator==(const Question&) const = default;
    };

    void readIfChanged();
    void presentTable(const api::TriedReading& reading);
    void presentDoubt(const QString& message);
    void presentNote(const QString& note);
    void apply(const std::string& option, const YamlNode& value);

    PipelineDocument& m_document;
    RunSession& m_session;
    std::string m_step;
    std::optional<Question> m_asked;
    QLabel* m_summary = makeParagraph({}, "muted");
    QLabel* m_doubt = makeParagraph({}, "error");
    QTreeWidget* m_columns = makeList({tr("Column"), tr("Type"), tr("First value")});
    QWidget* m_offers = makeColumn({}, 0, 4);
    LatestCall m_reading{m_session.run().engine()};
};

} // namespace trainyard
