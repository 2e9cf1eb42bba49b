#pragma once

#include "contract/endpoint_tests.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

#include <map>

namespace trainyard {

// Sends one row, from a form that is made from the model's fields, and shows the curl line that does the
// same.
class TryForm : public QWidget {
    Q_OBJECT

public:
    explicit TryForm(EngineLink& engine);
    // Rebuilds the form if the endpoint or its main version has changed.
    void present(const api::Endpoint& endpoint);
    // Null if what was typed is not JSON.
    Json request() const;

private:
    void build(const api::EndpointAccess& access, const api::ModelSchema& schema);
    void send();
    void showReply(const api::EndpointReply& reply);
    void fetchRanges();
    // Remarks on numbers that lie outside the training rows.
    void showOutliers();
    void showCurl();
    QString curlLine(const QString& token) const;

    LatestCall m_building;
    LatestCall m_sending;
    LatestCall m_rangesCall;
    std::optional<std::map<std::string, std::pair<double, double>>>
        m_ranges; // nothing until they are asked for
    QLabel* m_outliers = makeParagraph({}, "error");
    std::string m_endpoint;
    std::string m_builtFor;
    std::string m_url;
    QString m_token;
    QFormLayout* m_form = new QFormLayout;
    std::map<std::string, QLineEdit*> m_fields; // empty when the body is typed whole
    QPlainTextEdit* m_body = new QPlainTextEdit;
    QPlainTextEdit* m_curl = new QPlainTextEdit;
    QPlainTextEdit* m_answer = new QPlainTextEdit;
    QLabel* m_verdict = makeParagraph({}, "title");
};

} // namespace trainyard
