#pragma once

#include "contract/targets.h"
#include "kit/controls.h"
#include "kit/engine_link.h"

namespace trainyard {

class TargetForm;

// The targets with their queues, and what can be done to the selected one.
class TargetsPanel : public QWidget {
    Q_OBJECT

public:
    explicit TargetsPanel(EngineLink& engine);
    void present(const std::vector<api::Target>& targets);

signals:
    void changed();

private:
    std::optional<api::Target> selected() const;
    void enableActions();
    void askToRemove();
    template <typename Answer>
    void act(const api::Route<api::TargetRef, Answer>& route, const std::string& name);
    void test(const QString& name);
    void report(const QString& text, bool failed);

    EngineLink& m_engine;
    std::vector<api::Target> m_targets;
    QString m_wanted; // to select once it is listed
    QTreeWidget* m_list =
        makeList({tr("Target"), tr("Kind"), tr("State"), tr("Running"), tr("Waiting"), tr("Now")});
    QLabel* m_empty =
        makeParagraph(tr("Steps run on the engine's machine. Add SSH hosts, Slurm, Ray or Kubernetes, and "
                         "name that target in a step's compute."),
                      "muted");
    Banner* m_banner = new Banner;
    QLabel* m_findings = makeParagraph();
    QLabel* m_fault = makeParagraph({}, "error");
    QList<QPushButton*> m_actions;
    QPushButton* m_drain = nullptr;
    TargetForm* m_form;
};

} // namespace trainyard
