#pragma once

#include "comparison/comparison.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

#include <QDialog>

class QLineEdit;

namespace trainyard {

// Moves an alias to the candidate, with the comparison's verdict as the evidence.
class PromoteDialog : public QDialog {
    Q_OBJECT

public:
    PromoteDialog(EngineLink& engine, Comparison comparison, QWidget* parent);

signals:
    void promoted(const QString& message);

private:
    const api::ComparedVersion& candidate() const { return m_comparison.version(m_comparison.candidate); }

    void findHolder();
    void presentHolder(const QString& alias, std::int64_t holder);
    void moveAlias();

    EngineLink& m_engine;
    Comparison m_comparison;
    QLineEdit* m_alias;
    QLineEdit* m_note;
    QLabel* m_holderText = makeParagraph({}, "help");
    QLabel* m_error = makeParagraph({}, "error");
    QPushButton* m_confirm;
    std::int64_t m_holder = 0; // the version that has the alias; 0 for none
    LatestCall m_lookup{m_engine};
};

} // namespace trainyard
