package dev.forager.guess;

import java.util.List;
import java.util.Optional;

/** The access logs that are known by their shape alone. */
final class WebLogs {
  private static final String COMMON =
      "$remote_addr $ident $remote_user [$time_local] \"$request\" $status $body_bytes_sent";
  private static final String REFERER_AND_AGENT = "\"$http_referer\" \"$http_user_agent\"";
  private static final String COMBINED = COMMON + " " + REFERER_AND_AGENT;
  private static final String BALANCER =
      "$time_iso8601 $elb $client_ip:$client_port $target $request_processing_time"
          + " $target_processing_time $response_processing_time $elb_status $target_status"
          + " $received_bytes $sent_bytes \"$request\" \"$user_agent\"";
  private static final String BALANCER_TAIL =
      "$ssl_cipher $ssl_protocol $target_group_arn \"$trace_id\" \"$domain_name\""
          + " \"$chosen_cert_arn\" $matched_rule_priority $request_creation_time"
          + " \"$actions_executed\" \"$redirect_url\" \"$error_reason\" \"$target_list\""
          + " \"$target_status_list\" \"$classification\" \"$classification_reason\""
          + " $conn_trace_id $extra";
  private static final String S3 =
      "$bucket_owner $bucket [$time_local] $remote_ip $requester $request_id $operation $key"
          + " \"$request\" $status $error_code $bytes_sent $object_size $total_time_ms"
          + " $turn_around_time_ms \"$referer\" \"$user_agent\"";
  private static final String S3_TAIL =
      "$version_id $host_id $signature_version $cipher_suite $authentication_type $host_header"
          + " $tls_version $access_point_arn $acl_required $extra";

  private WebLogs() {}

  /** Of the formats that read the most lines, the first, which is the strictest. */
  static Optional<Proposal> propose(FileSample sample) {
    Proposal best = null;
    int mostParsed = 0;
    for (Proposal proposal : known()) {
      Trial trial = Trial.run(proposal, sample);
      if (trial.mostlyParses() && trial.parsed() > mostParsed) {
        best = proposal;
        mostParsed = trial.parsed();
      }
    }
    return Optional.ofNullable(best).map(proposal -> ValueTypes.complete(proposal, sample));
  }

  private static List<Proposal> known() {
    return List.of(
        new LogTemplate("$server_name:$server_port " + COMBINED)
            .proposal("a combined access log with virtual hosts"),
        new LogTemplate(COMBINED).proposal("a combined access log"),
        new LogTemplate(COMBINED).withBareDashes().proposal("a combined access log"),
        new LogTemplate(COMMON).proposal("a common access log"),
        new LogTemplate(COMBINED + " \"$http_x_forwarded_for\"")
            .proposal("a combined access log with X-Forwarded-For, as nginx's packages write it"),
        new LogTemplate(COMMON)
            .thenPerhaps(REFERER_AND_AGENT)
            .proposal("a mix of common and combined access logs"),
        new LogTemplate(COMBINED)
            .thenPerhaps("$extra")
            .proposal("a combined access log with more fields, which --log-format can name"),
        new LogTemplate("$type " + BALANCER)
            .thenPerhaps(BALANCER_TAIL.split(" "))
            .proposal("an AWS Application Load Balancer log"),
        new LogTemplate(BALANCER)
            .thenPerhaps("$ssl_cipher", "$ssl_protocol")
            .proposal("an AWS Classic Load Balancer log"),
        new LogTemplate(S3)
            .thenPerhaps(S3_TAIL.split(" "))
            .withBareDashes()
            .proposal("an Amazon S3 access log"));
  }
}
