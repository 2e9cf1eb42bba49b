#pragma once

#include "editor/run_session.h"
#include "kit/controls.h"

namespace trainyard {

// What a table.read step makes of its file: the columns, or what is in doubt and the settings that decide it.
class ReadingPreview : public QWidget {
    Q_OBJECT

public:
    ReadingPreview(PipelineDocument& document, RunSession& session, std::string step);

signals:
    void fieldWanted(const std::string& field);

private:
    void readIfChanged();
    void read();
    void presentTable(const Json& table);
    void presentDoubt(const QString& message);
    void presentNote(const QString& note);
    void apply(const std::string& option, const YamlNode& value);

    PipelineDocument& m_document;
    RunSession& m_session;
    std::string m_step;
    Json m_asked;
    QLabel* m_summary = makeParagraph({}, "muted");
    QLabel* m_doubt = makeParagraph({}, "error");
    QTreeWidget* m_columns = makeList({tr("Column"), tr("Type"), tr("First value")});
    QWidget* m_offers = makeColumn({}, 0, 4);
    Refresher m_reading{[this] { read(); }};
};

} // namespace trainyard
