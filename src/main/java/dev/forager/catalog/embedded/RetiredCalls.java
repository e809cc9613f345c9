package dev.forager.catalog.embedded;

import dev.forager.catalog.MetastoreFailures;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.FireEventResponse;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolDecorator;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TTransportException;

/**
 * Answers the calls of Hive 2.3's and 3.1's clients, such as Spark's, that Hive 4 has dropped or
 * cannot read, and passes the others on. Their generated classes are gone with them, so this reads
 * and writes their few fields itself.
 */
final class RetiredCalls implements TProcessor {
  /** The fields of a reply: the value, then the call's declared exceptions in their order. */
  private static final short VALUE = 0;

  private static final short FIRST_EXCEPTION = 1;
  private static final short SECOND_EXCEPTION = 2;

  /** A reply's one field. */
  private interface Answer {
    void write(TProtocol out) throws TException;
  }

  private final ThriftHiveMetastore.Iface metastore;
  private final TProcessor current;

  RetiredCalls(ThriftHiveMetastore.Iface metastore) {
    this.metastore = metastore;
    current = new ThriftHiveMetastore.Processor<>(metastore);
  }

  @Override
  public void process(TProtocol in, TProtocol out) throws TException {
    TMessage call = in.readMessageBegin();
    switch (call.name) {
      case "get_table" -> reply(call, table(names(in)), out);
      case "get_table_objects_by_name" -> tables(call, names(in), out);
      // Hive 3 gave up indexes. Hive 2.3 asks for them before it drops or alters a table.
      case "get_indexes", "get_index_names" -> {
        names(in);
        reply(call, list(List.of()), out);
      }
      // Hive 2.3 numbers an event's fields differently, and nothing here listens for events.
      case "fire_listener_event" -> {
        names(in);
        reply(call, struct(VALUE, new FireEventResponse()), out);
      }
      default ->
          current.process(
              new TProtocolDecorator(in) {
                @Override
                public TMessage readMessageBegin() {
                  return call;
                }
              },
              out);
    }
  }

  private Answer table(List<String> names) throws TException {
    try {
      return struct(
          VALUE,
          metastore.get_table_req(new GetTableRequest(names.get(0), names.get(1))).getTable());
    } catch (MetaException e) {
      return struct(FIRST_EXCEPTION, e);
    } catch (NoSuchObjectException e) {
      return struct(SECOND_EXCEPTION, e);
    }
  }

  /** This call declares no exceptions. */
  private void tables(TMessage call, List<String> names, TProtocol out) throws TException {
    GetTablesRequest request = new GetTablesRequest(names.get(0));
    request.setTblNames(new ArrayList<>(names.subList(1, names.size())));
    try {
      reply(call, list(metastore.get_table_objects_by_name_req(request).getTables()), out);
    } catch (TTransportException e) {
      throw e;
    } catch (TException e) {
      out.writeMessageBegin(new TMessage(call.name, TMessageType.EXCEPTION, call.seqid));
      new TApplicationException(TApplicationException.INTERNAL_ERROR, MetastoreFailures.reason(e))
          .write(out);
      end(out);
    }
  }

  /** Reads a call's arguments, and returns the strings among them and in their lists, in order. */
  private static List<String> names(TProtocol in) throws TException {
    List<String> names = new ArrayList<>();
    in.readStructBegin();
    for (TField field = in.readFieldBegin();
        field.type != TType.STOP;
        field = in.readFieldBegin()) {
      if (field.type == TType.STRING) {
        names.add(in.readString());
      } else if (field.type == TType.LIST) {
        for (int left = in.readListBegin().size; left > 0; left--) {
          names.add(in.readString());
        }
        in.readListEnd();
      } else {
        TProtocolUtil.skip(in, field.type);
      }
      in.readFieldEnd();
    }
    in.readStructEnd();
    in.readMessageEnd();
    return names;
  }

  private static Answer struct(short field, TBase<?, ?> value) {
    return out -> {
      out.writeFieldBegin(new TField("", TType.STRUCT, field));
      value.write(out);
    };
  }

  private static Answer list(List<? extends TBase<?, ?>> values) {
    return out -> {
      out.writeFieldBegin(new TField("", TType.LIST, VALUE));
      out.writeListBegin(new TList(TType.STRUCT, values.size()));
      for (TBase<?, ?> value : values) {
        value.write(out);
      }
      out.writeListEnd();
    };
  }

  private static void reply(TMessage call, Answer answer, TProtocol out) throws TException {
    out.writeMessageBegin(new TMessage(call.name, TMessageType.REPLY, call.seqid));
    out.writeStructBegin(new TStruct());
    answer.write(out);
    out.writeFieldEnd();
    out.writeFieldStop();
    out.writeStructEnd();
    end(out);
  }

  private static void end(TProtocol out) throws TException {
    out.writeMessageEnd();
    out.getTransport().flush();
  }
}
