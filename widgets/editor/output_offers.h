#pragma once

#include "editor/run_session.h"

#include <QWidget>

namespace trainyard {

// Lists the files that a command wrote in its last run, each with a button that makes it an output.
class OutputOffers : public QWidget {
    Q_OBJECT

public:
    OutputOffers(PipelineDocument& document, RunSession& session, std::string step);

private:
    struct Offer {
        std::string path;
        PortType type;

        bool operator==(const Offer&) const = default;
    };

    static std::vector<Offer> offersAmong(const Strings& files);
    void refresh();
    void present();
    void accept(const Offer& offer, bool registers);

    PipelineDocument& m_document;
    RunSession& m_session;
    std::string m_step;
    std::string m_listedRun;
    std::vector<Offer> m_written;
    std::vector<Offer> m_shown;
};

} // namespace trainyard
